#pragma once

class QWidget;

namespace Podhatch {

// Makes these hold in every window, so that no dialog or prompt has to remember them. A prompt is a Notice or an
// ActivityRow.
//  - Enter presses the button that has the focus, as Space does.
//  - In a dialog, Enter otherwise presses the default button. If none was named, that is the one which accepts, or else
//    the one which closes.
//  - Escape presses a notice's "dismissButton", from inside the notice or from a neighbour that has no use for the key.
//  - When a prompt goes, the focus returns to where it was. After typing in a prompt it never goes by itself to
//    anything else that takes text, since the user may still be typing a password.
void installKeyRules();

// Whether a prompt that appears by itself must leave the focus alone. A terminal or an editor in another tool counts as
// being typed in for as long as it has the focus.
bool isTypingOutside(const QWidget &prompt);

// For a question that the user's own action has raised. The answer that Enter gives becomes the filled one, and takes
// the focus once the question's tab has come to the front.
void focusSoon(QWidget *control);

// A terminal keeps Tab for itself. While that control is shown, Shift+Tab leads from the terminal to it.
void leadBacktabTo(QWidget &control, QWidget &terminal);

} // namespace Podhatch
