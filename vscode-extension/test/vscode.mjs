// The part of VS Code's API that the tested modules use. As in an English editor, a message is only filled in.
export const l10n = { t: (message, ...values) => message.replace(/\{(\d+)\}/g, (_, index) => values[index]) };
