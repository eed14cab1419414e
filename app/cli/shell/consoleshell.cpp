#include "app/cli/shell/consoleshell.h"

#include "app/cli/output/console.h"
#include "app/cli/shell/inputpump.h"
#include "core/base/shellword.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/shell/lastingshell.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr char controlC = '\x03';
constexpr char controlD = '\x04';
constexpr char controlY = '\x19';
constexpr int interruptedStatus = 130;

} // namespace

ConsoleShell::ConsoleShell(const ClusterPtr &cluster, const ShellLaunch &launch, QObject *owner)
    : Job(owner)
    , m_cluster(cluster)
    , m_isTyped(Console::inputIsTerminal())
    , m_isNamed(launch.lasting && (launch.lasting->earlier || !launch.lasting->name.isEmpty()))
    , m_isLeased(launch.place.has_value())
    , m_shell(cluster, launch, Console::terminalSize())
{
    followSignals();
    Console::onResize(this, [this] { m_shell.resize(Console::terminalSize()); });
    // A line editor drops an end of input that came before it was ready, so that is said until the shell exits.
    m_endOfInput.callOnTimeout(this, [this] {
        if (!m_shell.isInputFull() && (!m_shell.lasting() || !m_shell.lasting()->isAway()))
            m_shell.write({1, controlD});
    });
    connect(&m_shell, &Shell::started, this, &ConsoleShell::begin);
    connect(&m_shell, &Shell::output, this, &ConsoleShell::print);
    connect(&m_shell, &Shell::awayChanged, this, &ConsoleShell::showLink);
    connect(&m_shell, &Shell::warned, this, [](const Error &error) { Console::note(error.text() + u'\r'); });
    connect(&m_shell, &Shell::exited, this, [this](int status) { end(status); });
    connect(&m_shell, &Shell::failed, this, [this](const Error &error) { end(error); });
}

void ConsoleShell::followSignals()
{
    Console::onInterrupt(
        this, [this] { m_isNamed &&m_shell.lasting() ? detach(interruptedStatus) : hangUp(interruptedStatus); });
}

void ConsoleShell::begin(const QString &remark)
{
    if (isFinished())
        return;
    *m_hasStarted = true;
    if (!remark.isEmpty())
        Console::note(remark);
    if (!m_shell.whyNoAgent().isEmpty())
        Console::note(Tr::tr("warning: this shell will not outlive its connection, because the agent cannot run. %1")
                          .arg(m_shell.whyNoAgent()));
    if (const LastingShell *lasting = m_shell.lasting()) {
        const QString what = lasting->isNew() ? Tr::tr("Started a new lasting shell. Its agent is in %1.")
                                              : Tr::tr("Attached to the shell that the agent in %1 has kept.");
        Console::note(what.arg(FilePath::display(lasting->agentFolder()))
                      + (m_isTyped && !m_isLeased ? Tr::tr(" To detach, type ~d at the start of a line.") : QString()));
    }
    if (m_isTyped) {
        Console::enterRawMode();
        followSignals();
    }
    auto *pump = new InputPump([this](const QByteArray &block) { m_isTyped ? takeTyped(block) : takePiped(block); },
                               // Typed keys are always read, or the user could not leave.
                               [this] { return !m_isTyped && m_shell.isInputFull(); }, this);
    connect(&m_shell, &Shell::inputSent, pump, &InputPump::requestMore);
}

void ConsoleShell::takeTyped(const QByteArray &keys)
{
    if (keys.isEmpty())
        hangUp(interruptedStatus);
    QByteArray passed;
    for (qsizetype index = 0; index < keys.size() && !isFinished(); ++index) {
        const char key = keys.at(index);
        const bool isAway = m_shell.lasting() && m_shell.lasting()->isAway();
        const bool holdsKeys = !m_shell.heldKeys().isEmpty();
        if (std::exchange(m_hasTilde, false)) {
            if (key == 'd') {
                detach(0);
                break;
            }
            passed += key == '~' ? QByteArray(1, key) : QByteArray(1, '~') + key;
        } else if (key == '~' && m_isAtLineStart && m_shell.lasting() && !m_isLeased && keys.size() <= 3) {
            m_hasTilde = true; // More at once is a paste.
        } else if (key == controlC && holdsKeys) {
            m_shell.dropHeldKeys();
        } else if (key == controlC && isAway) {
            detach(interruptedStatus);
        } else if (key == '\r' && !holdsKeys && passed.isEmpty() && awaitsLogin()) {
            m_cluster->retry();
        } else if (key == controlY && holdsKeys) {
            m_shell.sendHeldKeys();
        } else {
            passed += key;
        }
        m_isAtLineStart = key == '\r' || key == '\n';
    }
    if (!passed.isEmpty() && !isFinished())
        m_shell.type(passed);
}

void ConsoleShell::takePiped(const QByteArray &block)
{
    if (!block.isEmpty()) {
        m_isAtLineStart = block.endsWith('\n') || block.endsWith('\r');
        m_shell.write(block);
        return;
    }
    if (!m_isAtLineStart)
        m_shell.write("\n");
    if (!m_isNamed || !m_shell.lasting())
        m_endOfInput.start(200);
}

// A reader that is slow must not stop this thread, which tells the agent that it is still there.
void ConsoleShell::print(const QByteArray &output)
{
    const auto check = [this](bool isPrinted) {
        if (!isPrinted)
            hangUp(Error(Error::Kind::File, Tr::tr("Cannot write to standard output.")));
    };
    if (isFinished())
        return;
    m_modes.follow({output.constData(), size_t(output.size())});
    if (Console::canWriteAtOnce(output.size())) {
        check(Console::print(output));
        return;
    }
    m_isPrinting = true;
    m_shell.setPaused(true);
    runOnWorker<bool>(this, [output](Worker &) {
        return Console::print(output);
    })->then([this, check](const Result<bool> &isPrinted) {
        m_isPrinting = false;
        check(*isPrinted);
        showLink();
    });
}

// A login that has failed is run again only when the user asks, since it may open a browser.
bool ConsoleShell::awaitsLogin() const
{
    const LastingShell *lasting = m_shell.lasting();
    return lasting && lasting->isAway() && lasting->obstacle()
        && QList{Error::Kind::Login, Error::Kind::Unauthorized}.contains(lasting->obstacle()->kind);
}

// Where no question can be asked.
void ConsoleShell::noteLink()
{
    const LastingShell *lasting = m_shell.lasting();
    m_shell.setPaused(m_isPrinting);
    if (!lasting)
        return;
    const std::optional<Error> obstacle = lasting->isAway() ? lasting->obstacle() : std::nullopt;
    if (awaitsLogin()
        || (obstacle && QList{Error::Kind::ProxyLogin, Error::Kind::Forbidden}.contains(obstacle->kind))) {
        end(*obstacle);
        return;
    }
    const QString note = lasting->isAway() ? Tr::tr("The connection is lost. Reconnecting…") : Tr::tr("Reconnected.");
    if ((lasting->isAway() || (lasting->mayBeRunning() && !m_lastNote.isEmpty()))
        && std::exchange(m_lastNote, note) != note)
        Console::note(note);
    if (!lasting->isAway() && !m_shell.heldKeys().isEmpty()) {
        Console::note(Tr::tr("What was typed meanwhile has been discarded."));
        m_shell.dropHeldKeys();
    }
}

void ConsoleShell::showLink()
{
    if (isFinished())
        return;
    if (!m_isTyped || !Console::errorsGoToTerminal()) {
        noteLink();
        return;
    }
    if (m_isPrinting)
        return;

    LastingShell *lasting = m_shell.lasting();
    const bool isAway = lasting && lasting->isAway();
    const bool holdsKeys = !m_shell.heldKeys().isEmpty() && lasting && lasting->mayBeRunning();
    const QString keys = m_shell.heldKeys().shown(std::max(Console::terminalSize().width() - 56, 12));
    if (holdsKeys) {
        m_line.show((isAway ? Tr::tr("Reconnecting… Held, and Ctrl-C discards: %1")
                            : Tr::tr("Connected. Ctrl-Y sends, Ctrl-C discards: %1"))
                        .arg(keys),
                    m_modes.isFullScreen());
    } else if (isAway) {
        const QString state = awaitsLogin() ? Tr::tr("Enter logs in again, Ctrl-C detaches. %1")
                                            : Tr::tr("Reconnecting… Ctrl-C detaches. %1");
        m_line.show(state.arg(lasting->obstacle() ? lasting->obstacle()->message : QString()), m_modes.isFullScreen());
    } else if (m_line.isShown()) {
        m_line.hide();
        if (lasting)
            lasting->redraw();
    }
    m_shell.setPaused(m_line.isShown());
}

// The end of this terminal is what closing is to a tab. But a shell with a name is meant to be returned to.
void ConsoleShell::hangUp(const Result<int> &outcome)
{
    if (!m_isNamed && !isFinished())
        m_shell.end();
    end(outcome);
}

void ConsoleShell::detach(int status)
{
    if (m_isLeased || !m_shell.lasting()->mayBeRunning()) {
        end(status);
        return;
    }
    const ShellRecord &shell = m_shell.lasting()->record();
    QStringList words{u"podhatch-cli shell --context"_s, shellWord(shell.context.name), u"-n"_s,
                      shellWord(shell.container.namespaceName), shellWord(shell.container.pod)};
    if (!shell.container.container.isEmpty())
        words << u"-c"_s << shellWord(shell.container.container);
    words << u"--agent on --session"_s << shell.name;
    end(status, Tr::tr("Detached. To return, run: %1").arg(printable(words.join(u' '))));
}

void ConsoleShell::end(const Result<int> &outcome, const QString &lastWords)
{
    if (isFinished())
        return;
    m_endOfInput.stop();
    m_line.hide();
    if (m_isTyped && Console::errorsGoToTerminal()) {
        const bool isCutShort = !outcome || !lastWords.isEmpty();
        Console::printError(
            QByteArray(modeChange(m_modes, Agent::TerminalModes()) + (isCutShort ? "\x1b[0m\r\n" : "")));
    }
    Console::leaveRawMode();
    if (!lastWords.isEmpty())
        Console::note(lastWords);
    finish(outcome);
}

} // namespace Podhatch
