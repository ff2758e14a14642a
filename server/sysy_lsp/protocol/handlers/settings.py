"""`initialize`, and the settings under `sysy`, by whichever of LSP's three ways they come."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from sysy_compiler.diagnostics.checks import Checks
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.options import Level
from sysy_compiler.lint.registry import why_not_ignorable
from sysy_lsp.language import LANGUAGES, language_of_locale
from sysy_lsp.protocol.server import Server

_SECTION = "sysy"


def on_initialize(server: Server, params: types.InitializeParams) -> None:
    """pygls works out the capabilities from the table of features."""
    server.watch_editor(params.process_id)
    if not server.declared("text_document.code_action.code_action_literal_support"):
        # LSP allows the options, which list our kinds of action, only for a client that reads kinds.
        del server.protocol.fm.feature_options[types.TEXT_DOCUMENT_CODE_ACTION]
    if params.locale:
        server.editor_language = language_of_locale(params.locale)
        server.choose_language(server.editor_language)
    options = params.initialization_options
    if isinstance(options, dict) and isinstance(section := options.get(_SECTION, options), dict):
        server.initial_settings = section
        _apply(server, section)


async def on_initialized(server: Server, _: types.InitializedParams) -> None:
    if server.declared("workspace.did_change_configuration.dynamic_registration"):
        method = types.WORKSPACE_DID_CHANGE_CONFIGURATION
        registration = types.Registration(method, method, {"section": _SECTION})
        server.client_register_capability(types.RegistrationParams([registration]))
    await _ask(server)


async def did_change_configuration(server: Server, params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, dict) and _SECTION in params.settings:
        _apply(server, params.settings[_SECTION])
    else:
        await _ask(server)


async def _ask(server: Server) -> None:
    if not server.declared("workspace.configuration"):
        return
    before = server.checks
    try:
        answers = await server.workspace_configuration_async(
            types.ConfigurationParams([types.ConfigurationItem(section=_SECTION)])
        )
    except JsonRpcException as error:
        server.log(Message("cannot read the settings: {why}", why=error.message))
        return
    if answers and (answers[0] is not None or server.checks is before):
        _apply(server, answers[0])


def _apply(server: Server, section: object) -> None:
    """A setting that is left out has its value from `initialize`. A wrong one is named, and left out."""
    given = section if isinstance(section, dict) else {}
    settings = server.initial_settings | {name: value for name, value in given.items() if value is not None}
    language = settings.get("language")
    server.choose_language(language if language in LANGUAGES else server.editor_language)
    if language not in (None, "auto", *LANGUAGES):
        server.tell_once(Message('the setting sysy.language must be "auto", "en" or "zh"'))
    strict, codes = settings.get("strict") or False, settings.get("ignore") or []
    if not isinstance(strict, bool):
        server.tell_once(Message("the setting sysy.strict must be true or false"))
    if not isinstance(codes, list) or not all(isinstance(code, str) for code in codes):
        server.tell_once(Message("the setting sysy.ignore must be a list of codes"))
        codes = []
    ignored = set()
    for code in codes:
        if reason := why_not_ignorable(code):
            server.tell_once(Message("the setting sysy.ignore: {why}", why=reason))
        else:
            ignored.add(code)
    try:
        server.choose_level(Level(Level.O2 if settings.get("level") is None else settings["level"]))
    except ValueError:
        server.tell_once(Message('the setting sysy.level must be "0", "g" or "2"'))
    server.configure(Checks(strict is True, frozenset(ignored)))
