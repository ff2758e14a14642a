"""`initialize`, and the settings under `sysy`, by whichever of LSP's three ways they come."""

from collections.abc import Sequence

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from sysy_compiler.diagnostics.checks import Checks
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.options import Level
from sysy_compiler.lint.registry import why_not_ignorable
from sysy_lsp.language import LANGUAGES, language_of_locale
from sysy_lsp.protocol.documents.dialects import Setting
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.messages import SetDialectArgument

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
    await _ask_folders(server)


async def did_change_configuration(server: Server, params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, dict) and _SECTION in params.settings:
        _apply(server, params.settings[_SECTION])
    else:
        await _ask(server)
    await _ask_folders(server)


async def did_change_folders(server: Server, _: types.DidChangeWorkspaceFoldersParams) -> None:
    await _ask_folders(server)


async def set_dialect(server: Server, argument: SetDialectArgument) -> None:
    """LSP gives a server no way to change a setting. Our extension saves it, and does not send this."""
    server.dialects.switch(server.document(argument.uri).uri, argument.dialect)
    server.apply_dialects()
    server.tell(
        Message(
            "This folder is read as {dialect} until the server stops. The setting sysy.dialect keeps it.",
            dialect=argument.dialect.value,
        )
    )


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


async def _ask_folders(server: Server) -> None:
    """The dialect is the one setting that each workspace folder has for itself."""
    folders = [folder.uri for folder in server.workspace.folders.values()]
    answers: Sequence[object] = []
    if folders and server.declared("workspace.configuration"):
        items = [types.ConfigurationItem(uri, f"{_SECTION}.dialect") for uri in folders]
        try:
            answers = await server.workspace_configuration_async(types.ConfigurationParams(items))
        except JsonRpcException as error:
            server.log(Message("cannot read the settings: {why}", why=error.message))
            return
    given = zip(folders, answers, strict=False)
    of_folders = {uri: _dialect_named(server, name) for uri, name in given if name is not None}
    server.dialects.configure(server.dialects.default, of_folders)
    server.apply_dialects()


def _dialect_named(server: Server, name: object) -> Setting:
    try:
        return None if name == "auto" else Dialect(name)
    except ValueError:
        server.tell_once(Message('the setting sysy.dialect must be "auto", "sysy2022", "buaa" or "sysu"'))
        return None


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
    dialect = _dialect_named(server, settings.get("dialect") or "auto")
    server.dialects.configure(dialect, server.dialects.of_folders)
    server.apply_dialects()
    server.configure(Checks(strict is True, frozenset(ignored)))
