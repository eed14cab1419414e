#include "ui/commands/closequestion.h"

#include "ui/kit/painting.h"

#include <QPushButton>
#include <QTabWidget>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int silentCheckMilliseconds = 400;

void bringTabForward(QWidget *widget)
{
    for (; widget->parentWidget() && !widget->isWindow(); widget = widget->parentWidget()) {
        if (auto *tabs = qobject_cast<QTabWidget *>(widget->parentWidget()->parentWidget());
            tabs && tabs->indexOf(widget) >= 0)
            tabs->setCurrentWidget(widget);
    }
}

} // namespace

CloseQuestion::CloseQuestion(Occasion occasion, QWidget *parent)
    : Notice(Form::Banner, parent)
    , m_occasion(occasion)
{
    setObjectName("closeQuestion");
}

bool CloseQuestion::allows(QWidget &closing, const QString &agreeText, const std::function<void()> &close)
{
    if (m_isAgreed)
        return true;
    if (&closing != m_closing) // Its buttons are about something else.
        hide();
    delete m_check;
    m_check = new QObject(this);
    m_closing = &closing;
    m_agreeText = agreeText;
    m_close = close;
    m_unanswered = 0;
    m_programs.clear();
    m_isUnsure = false;
    for (const QWidget *widget : QList{&closing} + closing.findChildren<QWidget *>()) {
        const auto *runner = dynamic_cast<const RunsPrograms *>(widget);
        if (!runner || (m_occasion == Occasion::Quitting && runner->outlastsQuitting()))
            continue;
        if (Job<QString> *job = runner->runningProgram(m_check)) {
            ++m_unanswered;
            job->then([this](const Result<QString> &program) { takeAnswer(program); });
        }
    }
    if (m_unanswered == 0) {
        hide();
        return true;
    }
    // On a slow link the user need not wait for the answer.
    QTimer::singleShot(silentCheckMilliseconds, m_check.data(), [this] {
        if (m_unanswered > 0)
            ask(tr("A program may still be running"), tr("Podhatch is asking the container…"));
    });
    return false;
}

void CloseQuestion::takeAnswer(const Result<QString> &program)
{
    m_isUnsure |= !program;
    if (program && !program->isEmpty())
        m_programs.append(*program);
    if (--m_unanswered > 0)
        return;
    // Someone who has gone back to work may have started a program since.
    const bool wasLeft = isVisible() && !isAncestorOf(window()->focusWidget());
    if (m_programs.size() == 1)
        ask(tr("A program is still running"), tr("Closing ends %1.").arg(m_programs.first()));
    else if (!m_programs.isEmpty())
        ask(tr("Programs are still running in %L1 terminals").arg(m_programs.size()),
            tr("Closing ends %1.").arg(m_programs.join(", "_L1)));
    else if (m_isUnsure || wasLeft)
        ask(tr("A program may still be running"), tr("Podhatch cannot tell. Closing ends whatever runs there."));
    else
        finish(true);
}

void CloseQuestion::ask(const QString &heading, const QString &detail)
{
    if (!m_closing)
        return;
    bringTabForward(this);
    // A later answer changes the words, and leaves the keyboard where it is.
    const QWidget *focused = window()->focusWidget();
    const bool takesFocus = !isVisible() || isAncestorOf(focused);
    const bool wasOnAgree = isAncestorOf(focused) && focused->objectName() == "closeAnywayButton"_L1;
    present("warning", Tone::Warning, heading, detail);
    QPushButton *agree = addButton(m_agreeText, "closeAnywayButton", [this] { finish(true); });
    QPushButton *keep = addButton(tr("Keep open"), "dismissButton", [this] { finish(false); });
    makeDestructive(*agree);
    agree->show();
    keep->show();
    if (takesFocus)
        (wasOnAgree ? agree : keep)->setFocus(Qt::TabFocusReason);
}

void CloseQuestion::finish(bool closes)
{
    delete m_check;
    hide();
    if (!closes || !m_closing)
        return;
    m_isAgreed = true;
    std::exchange(m_close, {})();
    m_isAgreed = false;
}

} // namespace Podhatch
