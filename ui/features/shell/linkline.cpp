#include "ui/features/shell/linkline.h"

#include "core/shell/lastingshell.h"
#include "core/shell/shell.h"
#include "ui/kit/painting.h"
#include "ui/screen/terminalview.h"

#include <QAction>
#include <QEvent>
#include <QLayout>
#include <QPushButton>

namespace Podhatch {

LinkLine::LinkLine(TerminalView &view)
    : Notice(Form::Banner, &view)
    , m_view(view)
{
    setObjectName("linkLine");
    view.viewport()->installEventFilter(this);
    m_fade.setSingleShot(true);
    m_fade.callOnTimeout(this, &QWidget::hide);
}

void LinkLine::follow(Shell &shell)
{
    constexpr qsizetype mostKeysShown = 80;
    LastingShell *lasting = shell.lasting();
    const bool isAway = lasting && lasting->isAway();
    const bool holdsKeys = lasting && lasting->mayBeRunning() && !shell.heldKeys().isEmpty();
    m_fade.stop();
    if (!isAway && !holdsKeys) {
        hide();
        return;
    }

    const QString held = tr("Held: %1").arg(shell.heldKeys().shown(mostKeysShown));
    if (isAway) {
        const std::optional<Error> &obstacle = lasting->obstacle();
        const QString cause = obstacle && obstacle->isTransient() ? obstacle->message : QString();
        present("unplugged", Tone::Muted, {},
                tr("Reconnecting… The shell is kept.") + u' ' + (holdsKeys ? held : tr("What you type is held.")),
                cause);
    } else {
        const auto keysOf = [this](const char *command) {
            return m_view.actionSet().action(command)->shortcut().toString(QKeySequence::NativeText);
        };
        present("plug", Tone::Accent, tr("Connected again. Send what you typed meanwhile?"), held,
                tr("%1 sends it, and %2 discards it.").arg(keysOf(sendId), keysOf(discardId)));
        addCommandButton(tr("Send"), "sendHeldButton", sendId);
    }
    if (holdsKeys)
        addCommandButton(tr("Discard"), "discardHeldButton", discardId);
    place();
}

void LinkLine::addCommandButton(const QString &text, const char *objectName, const char *command)
{
    QPushButton *button =
        addButton(text, objectName, [this, command] { m_view.actionSet().action(command)->trigger(); });
    button->setFocusPolicy(Qt::NoFocus);
    makePrimary(*button, qstrcmp(command, sendId) == 0);
}

void LinkLine::mention(const QString &text)
{
    present("info", Tone::Muted, {}, text);
    m_fade.start(std::chrono::seconds(8));
    place();
}

void LinkLine::place()
{
    constexpr int widest = 720;
    for (QWidget *label : findChildren<QLabel *>())
        label->setFocusPolicy(Qt::NoFocus);
    const QRect room = m_view.viewport()->geometry().marginsRemoved({0, Metric::step, 0, Metric::step});
    const bool isOneLine = m_fade.isActive();
    const int wanted =
        std::min(room.width(), isOneLine ? fontMetrics().horizontalAdvance(text()) + 18 * Metric::step : widest);
    resize(wanted, height()); // The buttons find their place by the width.
    layout()->activate();
    const int tall = std::min(hasHeightForWidth() ? heightForWidth(wanted) : sizeHint().height(), room.height());
    const bool isCursorHigh = m_view.cellRect(m_view.terminal().cursor()).center().y() < room.center().y();
    setGeometry(room.right() + 1 - wanted, isCursorHigh ? room.bottom() + 1 - tall : room.top(), wanted, tall);
    raise();
}

bool LinkLine::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::Resize && !isHidden())
        place();
    return false;
}

} // namespace Podhatch
