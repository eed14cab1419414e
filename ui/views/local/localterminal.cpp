#include "ui/views/local/localterminal.h"

#include "core/base/text.h"
#include "core/lending/lentprogram.h"
#include "ui/commands/confirmdialog.h"
#include "ui/kit/keyrules.h"
#include "ui/screen/terminalframe.h"
#include "ui/screen/terminalview.h"
#include "ui/views/problemnotice.h"

#include <QCloseEvent>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QTimer>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

void LocalTerminal::open(Desk &desk, const Launch &launch, const QString &name)
{
    auto *tab = new LocalTerminal(desk, launch);
    const QString context = printable(launch.cluster->id().name);
    nameTab(*tab, name);
    desk.openTab(tab, launch.command.isEmpty() ? "computer" : "run", u"%1 · %2"_s.arg(name, context),
                 tr("On this computer, with the route of %1 · %2").arg(context, printable(launch.namespaceName)));
}

LocalTerminal::LocalTerminal(Desk &desk, Launch launch)
    : m_desk(desk)
    , m_launch(std::move(launch))
    , m_question(new CloseQuestion)
    , m_notice(new Notice(Notice::Form::Banner))
    , m_trouble(new ProblemNotice(desk, Notice::Form::Banner))
    , m_frame(new TerminalFrame(m_screen, desk, {TerminalFrame::commands()}, m_launch.command.value(0, u"terminal"_s)))
    , m_view(m_frame->view())
{
    setObjectName("localTerminal");
    m_notice->setObjectName("localNotice");
    m_trouble->setObjectName("localTrouble");
    m_view->setAccessibleName(tr("Terminal on this computer, for %1").arg(printable(m_launch.cluster->id().name)));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_question);
    layout->addWidget(m_frame, 1);
    layout->addWidget(m_trouble);
    layout->addWidget(m_notice);
    setFocusProxy(m_view);

    connect(m_launch.cluster.get(), &Cluster::marksChanged, this, &LocalTerminal::showTerms);
    for (const auto signal : {&ProblemNotice::retryRequested, &ProblemNotice::worthRetrying})
        connect(m_trouble, signal, m_trouble, &QWidget::hide);
    connect(m_view, &TerminalView::resized, this, [this](QSize cells) {
        if (m_process)
            m_process->resize(cells);
    });
    // A program that asks the terminal questions and never reads the answers must not fill our memory.
    connect(&m_screen, &Screen::input, this, [this](const QByteArray &bytes) {
        if (m_process && !(m_isFeeding && m_process->isInputFull()))
            m_process->write(bytes);
    });
}

LocalTerminal::~LocalTerminal()
{
    delete m_process.release();
    delete m_frame; // It borrows the screen.
}

// Once it has its size, so that the first prompt has that too.
void LocalTerminal::showEvent(QShowEvent *)
{
    if (!std::exchange(m_hasStarted, true))
        QTimer::singleShot(0, this, &LocalTerminal::start);
}

void LocalTerminal::closeEvent(QCloseEvent *event)
{
    event->setAccepted(m_question->allows(*this, tr("Close the tab"), [this] { close(); }));
}

void LocalTerminal::start()
{
    m_view->setFocus();
    if (const Result<Done> running = run(); !running) {
        m_process.reset();
        m_route.reset();
        m_notice->present("failed", Tone::Bad, {}, running.error().message, running.error().advice);
        leadBacktabTo(*m_notice->addButton(tr("Try again"), "retryButton", [this] { start(); }), *m_view);
        return;
    }
    showTerms();
}

Result<Done> LocalTerminal::run()
{
    Result<std::unique_ptr<LentRoute>> route = LentRoute::open(
        m_launch.cluster, m_launch.namespaceName, m_launch.consent, tr("Press \"Allow changes\" below this terminal."));
    if (!route)
        return route.error();
    m_route = std::move(*route);
    connect(m_route.get(), &LentRoute::troubled, this, &LocalTerminal::showTrouble);
    QProcessEnvironment environment = m_desk.workspace().environment();
    const bool isShell = m_launch.command.isEmpty();
    const QStringList command = isShell ? QStringList{TerminalProcess::shellOf(environment)} : m_launch.command;
    const Result<LentProgram> program = LentProgram::of(command, *m_route, environment);
    if (!program)
        return program.error();
    for (const QString &name : LentRoute::withheldVariables())
        environment.remove(name);
    environment.insert(program->variables);
    environment.insert(u"TERM"_s, u"xterm-256color"_s);
    environment.insert(u"COLORTERM"_s, u"truecolor"_s);
    for (const auto &[name, value] : m_launch.variables.asKeyValueRange())
        environment.insert(name, value);

    const QString heading = isShell ? tr("On this computer. kubectl and helm use the context %1 and the namespace %2.")
                                          .arg(m_launch.cluster->id().name, m_launch.namespaceName)
                                    : "$ "_L1 + m_launch.command.join(u' ');
    m_screen.feed(QByteArray("\x1b[?25h\x1b[2m" + printable(heading).toUtf8() + "\x1b[0m\r\n"));
    m_process.reset(new TerminalProcess);
    connect(m_process.get(), &TerminalProcess::output, this, [this](const QByteArray &bytes) {
        const QScopedValueRollback feeding(m_isFeeding, true);
        m_screen.feed(bytes);
    });
    connect(m_process.get(), &TerminalProcess::ended, this, &LocalTerminal::showEnd);
    return m_process->start(command + program->addedArguments, environment, m_screen.size());
}

void LocalTerminal::showTerms()
{
    if (!m_process)
        return;
    const ClusterPtr &cluster = m_launch.cluster;
    if (!cluster->allowChange()) {
        m_notice->present("lock", Tone::Muted, {},
                          tr("This context is read-only, so its route refuses changes and shells."));
        m_notice->addDismissButton()->setFocusPolicy(Qt::NoFocus);
    } else if (!Guard::permit(cluster, Risk::Loss, m_launch.consent)) {
        m_notice->present("lock", Tone::Warning, {},
                          tr("This is a production context, so its route refuses changes until you allow them."));
        QPushButton *allow = m_notice->addButton(tr("Allow changes…"), "allowChangesButton", [this] {
            askPermit(m_launch.cluster, Risk::Loss, tr("Allow changes"), this, [this](const Result<Permit> &permit) {
                m_launch.consent = Consent::of(permit);
                if (m_route)
                    m_route->setConsent(m_launch.consent);
                m_view->setFocus();
                showTerms();
            });
        });
        leadBacktabTo(*allow, *m_view);
    } else {
        m_notice->hide();
    }
}

// The program prints the error too, but only here does it come with its remedy, such as the field for a password.
void LocalTerminal::showTrouble(const Error &error)
{
    if (!error.isTransient() && (m_trouble->isHidden() || m_trouble->text() != error.message))
        m_trouble->presentError(error, m_launch.cluster, {});
}

void LocalTerminal::showEnd(int status)
{
    m_process->disconnect(this);
    m_process.reset();
    m_route.reset();
    m_screen.reset();
    if (m_screen.cursor().column > 0)
        m_screen.feed("\r\n");
    m_screen.feed("\x1b[?25l"); // No cursor while nothing takes keys.
    if (m_launch.command.isEmpty()) {
        m_notice->present("info", status == 0 ? Tone::Accent : Tone::Warning, {},
                          tr("The shell exited with status %1.").arg(status));
        leadBacktabTo(*m_notice->addButton(tr("New shell"), "retryButton", [this] { start(); }), *m_view);
    } else if (status == 0) {
        m_notice->present("passed", Tone::Good, {}, tr("%1 has succeeded.").arg(m_launch.command.first()));
    } else {
        m_notice->present(
            "failed", Tone::Bad, {},
            tr("%1 has failed with status %2. Its output says why.").arg(m_launch.command.first()).arg(status));
    }
    m_notice->addButton(tr("Close"), "closeShellButton", [this] { close(); });
}

Job<QString> *LocalTerminal::runningProgram(QObject *owner) const
{
    const QString name = m_process ? m_launch.command.value(0, m_process->programInForeground()) : QString();
    return name.isEmpty() ? nullptr : Job<QString>::finished(tr("\"%1\" on this computer").arg(name), owner);
}

} // namespace Podhatch
