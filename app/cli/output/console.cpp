#include "app/cli/output/console.h"

#include <QSocketNotifier>

#include <array>
#include <atomic>
#include <clocale>
#include <csignal>
#include <cwchar>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

using namespace Qt::StringLiterals;

namespace Podhatch::Console {
namespace {

std::atomic<bool> outputFailed = false;
std::atomic<bool> modeChanged = false;
termios savedMode;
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

void handle(int signal, void (*handler)(int), unsigned flags)
{
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = int(flags | SA_RESTART);
    sigaction(signal, &action, nullptr);
}

void changeMode(const std::function<void(termios &)> &change)
{
    if (modeChanged || tcgetattr(STDIN_FILENO, &savedMode) != 0)
        return;
    modeChanged = true;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        handle(
            signal,
            [](int received) {
                leaveRawMode();
                (void)raise(received);
            },
            SA_RESETHAND);
    }
    termios mode = savedMode;
    change(mode);
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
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
        handle(
            number,
            [](int received) {
                const auto byte = char(received);
                [[maybe_unused]] const ssize_t written = ::write(signalPipes[size_t(received)], &byte, 1);
            },
            flags);
    }
}

// In a terminal's cells: two for a wide character, and none for a combining one. The output is UTF-8 in any locale.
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

QByteArray aligned(const QList<QStringList> &rows, QList<qsizetype> &widths, qsizetype least)
{
    for (const QStringList &row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max({widths[column], widthOf(row[column]), least});
    }
    QString text;
    for (const QStringList &row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column) {
            text += row[column];
            text.resize(text.size() + widths[column] + 3 - widthOf(row[column]), u' ');
        }
        while (text.endsWith(u' '))
            text.chop(1);
        text += u'\n';
    }
    return text.toUtf8();
}

} // namespace

bool print(QByteArrayView bytes)
{
    if (!writeAll(STDOUT_FILENO, bytes))
        outputFailed = true;
    return !outputFailed;
}

bool printFailed()
{
    return outputFailed;
}

void printError(QByteArrayView bytes)
{
    writeAll(STDERR_FILENO, bytes);
}

void printTable(const QList<QStringList> &rows)
{
    QList<qsizetype> widths;
    print(aligned(rows, widths, 0));
}

void printLikeKubectl(const QList<QStringList> &rows, QList<qsizetype> &widths)
{
    print(aligned(rows, widths, 3));
}

void note(const QString &text)
{
    printError(QString("podhatch-cli: "_L1 + text + u'\n').toUtf8());
}

bool inputIsTerminal()
{
    return isatty(STDIN_FILENO);
}

bool errorsGoToTerminal()
{
    return isatty(STDERR_FILENO);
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

std::optional<QString> askPassword(const QString &prompt)
{
    const bool isTyped = inputIsTerminal();
    if (isTyped) {
        changeMode([](termios &mode) { mode.c_lflag &= ~tcflag_t(ECHO); });
        printError(prompt.toUtf8());
    }
    QByteArray line;
    for (QByteArray block; !line.contains('\n') && line.size() < 4096 && !(block = readInput()).isEmpty();)
        line += block;
    if (isTyped) {
        leaveRawMode();
        printError("\n");
    }
    if (line.isEmpty())
        return {};
    const QString password = QString::fromUtf8(line).section(u'\n', 0, 0);
    return password.endsWith(u'\r') ? password.chopped(1) : password;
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

void leaveRawMode()
{
    if (modeChanged.exchange(false))
        tcsetattr(STDIN_FILENO, TCSANOW, &savedMode);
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
