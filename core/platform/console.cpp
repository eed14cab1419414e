#include "core/platform/console.h"

#include <QSocketNotifier>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cwchar>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

namespace Podhatch::Console {

namespace {

std::atomic<bool> modeChanged = false;
std::atomic<int> changedTerminal = STDIN_FILENO;
termios savedMode;
constexpr std::array endingSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
std::array<int, NSIG> signalPipes;

// Another program may have made a shared descriptor non-blocking.
bool shouldRetry(int descriptor, short readiness)
{
    pollfd waiting{descriptor, readiness, 0};
    return errno == EINTR || (errno == EAGAIN && (poll(&waiting, 1, -1) >= 0 || errno == EINTR));
}

bool writeAll(int descriptor, QByteArrayView bytes)
{
    while (!bytes.isEmpty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), size_t(bytes.size()));
        if (written >= 0)
            bytes = bytes.sliced(written);
        else if (!shouldRetry(descriptor, POLLOUT))
            return false;
    }
    return true;
}

void handleSignal(int signal, void (*handler)(int), unsigned flags)
{
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = int(flags | SA_RESTART);
    sigaction(signal, &action, nullptr);
}

void changeMode(const std::function<void(termios &)> &change, int terminal = STDIN_FILENO)
{
    if (modeChanged || tcgetattr(terminal, &savedMode) != 0)
        return;
    changedTerminal = terminal;
    modeChanged = true;
    for (const int signal : endingSignals) {
        handleSignal(
            signal,
            [](int received) {
                leaveRawMode();
                (void)raise(received);
            },
            SA_RESETHAND);
    }
    termios mode = savedMode;
    change(mode);
    tcsetattr(terminal, TCSANOW, &mode);
}

char lastSignal = 0; // The one whose handler runs.

void onSignals(std::initializer_list<int> numbers, unsigned flags, QObject *context, std::function<void()> handler)
{
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0)
        return;
    auto *notifier = new QSocketNotifier(ends[0], QSocketNotifier::Read, context);
    QObject::connect(notifier, &QSocketNotifier::activated, context, [ends, handler = std::move(handler)] {
        if (::read(ends[0], &lastSignal, 1) == 1)
            handler();
    });
    for (const int number : numbers) {
        signalPipes.at(size_t(number)) = ends[1];
        // A terminal that closes sends its hang-up twice: once through the shell, and once from the kernel.
        handleSignal(
            number,
            [](int received) {
                const auto byte = char(received);
                [[maybe_unused]] const ssize_t written = ::write(signalPipes[size_t(received)], &byte, 1);
            },
            number == SIGHUP ? 0 : flags);
    }
}

} // namespace

bool writeOutput(QByteArrayView bytes)
{
    return writeAll(STDOUT_FILENO, bytes);
}

bool canWriteAtOnce(qsizetype size)
{
    constexpr qsizetype roomOfAnyReadyStream = 256;
    pollfd output{STDOUT_FILENO, POLLOUT, 0};
    return size <= roomOfAnyReadyStream && poll(&output, 1, 0) == 1;
}

void printError(QByteArrayView bytes)
{
    writeAll(STDERR_FILENO, bytes);
}

void surviveClosedOutput()
{
    (void)std::signal(SIGPIPE, SIG_IGN);
}

bool inputIsTerminal()
{
    return isatty(STDIN_FILENO);
}

bool errorsGoToTerminal()
{
    return isatty(STDERR_FILENO);
}

bool hasTerminal()
{
    const int terminal = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    const bool isInForeground = terminal >= 0 && tcgetpgrp(terminal) == getpgrp();
    if (terminal >= 0)
        close(terminal);
    return isInForeground;
}

std::optional<QString> askAtTerminal(const QString &prompt, bool isSecret)
{
    const int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
    if (terminal < 0)
        return {};
    std::array<struct sigaction, endingSignals.size()> handlers{};
    for (size_t index = 0; index < handlers.size(); ++index)
        sigaction(endingSignals.at(index), nullptr, &handlers.at(index));
    if (isSecret)
        changeMode([](termios &mode) { mode.c_lflag = (mode.c_lflag & ~tcflag_t(ECHO)) | ECHONL; }, terminal);
    writeAll(terminal, prompt.toUtf8());
    std::array<char, 4096> line{};
    const ssize_t size = ::read(terminal, line.data(), line.size());
    leaveRawMode();
    for (size_t index = 0; index < handlers.size(); ++index)
        sigaction(endingSignals.at(index), &handlers.at(index), nullptr);
    close(terminal);
    return size > 0 ? std::optional(QString::fromUtf8(line.data(), size).section(u'\n', 0, 0)) : std::nullopt;
}

QByteArray readInput()
{
    QByteArray block(qsizetype(64) << 10, Qt::Uninitialized);
    ssize_t size = 0;
    do {
        size = ::read(STDIN_FILENO, block.data(), size_t(block.size()));
    } while (size < 0 && shouldRetry(STDIN_FILENO, POLLIN));
    block.truncate(std::max<ssize_t>(size, 0));
    return block;
}

// The output is UTF-8 in any locale.
qsizetype widthOf(const QString &text)
{
    if (std::ranges::all_of(text, [](QChar each) { return each.unicode() < 0x7f; }))
        return text.size();
    static const auto utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const auto before = uselocale(utf8);
    qsizetype width = 0;
    for (const uint code : text.toUcs4())
        width += std::abs(wcwidth(wchar_t(code))); // -1 is for one that the library does not know.
    uselocale(before);
    return width;
}

QSize terminalSize()
{
    winsize size{};
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO, STDIN_FILENO}) {
        if (ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
            return {size.ws_col, size.ws_row};
    }
    return {80, 24};
}

void enterRawMode()
{
    changeMode([](termios &mode) { cfmakeraw(&mode); });
}

void hideTyping()
{
    changeMode([](termios &mode) { mode.c_lflag &= ~tcflag_t(ECHO); });
}

void leaveRawMode()
{
    if (modeChanged.exchange(false))
        tcsetattr(changedTerminal, TCSANOW, &savedMode);
}

void onResize(QObject *context, std::function<void()> handler)
{
    onSignals({SIGWINCH}, 0, context, std::move(handler));
}

void onInterrupt(QObject *context, std::function<void()> handler)
{
    onSignals({SIGINT, SIGTERM, SIGHUP}, SA_RESETHAND, context, std::move(handler));
}

bool userInterrupted()
{
    return lastSignal == SIGINT;
}

} // namespace Podhatch::Console
