#include "core/base/log.h"

#include "core/base/text.h"

#include <QDateTime>
#include <QMutex>

#include <cstdio>

using namespace Qt::StringLiterals;

namespace Podhatch::Log {

// They are silent until start().
Q_LOGGING_CATEGORY(config, "podhatch.config", QtWarningMsg)
Q_LOGGING_CATEGORY(route, "podhatch.route", QtWarningMsg)
Q_LOGGING_CATEGORY(dial, "podhatch.dial", QtWarningMsg)
Q_LOGGING_CATEGORY(tls, "podhatch.tls", QtWarningMsg)
Q_LOGGING_CATEGORY(auth, "podhatch.auth", QtWarningMsg)
Q_LOGGING_CATEGORY(http, "podhatch.http", QtWarningMsg)
Q_LOGGING_CATEGORY(watch, "podhatch.watch", QtWarningMsg)
Q_LOGGING_CATEGORY(exec, "podhatch.exec", QtWarningMsg)
Q_LOGGING_CATEGORY(transfer, "podhatch.transfer", QtWarningMsg)
Q_LOGGING_CATEGORY(guard, "podhatch.guard", QtWarningMsg)

namespace {

constexpr QLatin1StringView categoryPrefix("podhatch.");

struct Journal
{
    QMutex mutex;
    QStringList lines;
    int verbosity = 0;
    QtMessageHandler nextHandler = nullptr;
    QLoggingCategory::CategoryFilter nextFilter = nullptr;
};

Journal &journal()
{
    static auto *const only = new Journal; // Never destroyed, as a thread may log while the program ends.
    return *only;
}

// Ours are on whatever QT_LOGGING_RULES says, so that a support report is never empty.
void enableOwnCategories(QLoggingCategory *category)
{
    if (QLatin1StringView(category->categoryName()).startsWith(categoryPrefix)) {
        category->setEnabled(QtDebugMsg, true);
        category->setEnabled(QtInfoMsg, true);
    } else if (journal().nextFilter) {
        journal().nextFilter(category);
    }
}

void keepMessage(QtMsgType type, const QMessageLogContext &context, const QString &text)
{
    Journal &log = journal();
    const QLatin1StringView category(context.category);
    if (!category.startsWith(categoryPrefix)) {
        log.nextHandler(type, context, text);
        return;
    }
    const QString line = u"%1 %2: %3"_s
                             .arg(QTime::currentTime().toString(Qt::ISODateWithMs),
                                  category.sliced(categoryPrefix.size()), printable(redacted(text)))
                             .left(longestLine);
    const QMutexLocker lock(&log.mutex);
    if (log.lines.size() == keptLines)
        log.lines.removeFirst();
    log.lines.append(line);
    if (log.verbosity >= (type == QtDebugMsg ? requestsLevel : stepsLevel))
        (void)std::fputs(QByteArray(line.toUtf8() + '\n').constData(), stderr);
}

} // namespace

void start(int verbosity)
{
    Journal &log = journal();
    if (!log.nextHandler) {
        log.nextHandler = qInstallMessageHandler(keepMessage);
        log.nextFilter = QLoggingCategory::installFilter(enableOwnCategories);
    }
    const QMutexLocker lock(&log.mutex);
    log.verbosity = verbosity;
}

QStringList recentLines()
{
    const QMutexLocker lock(&journal().mutex);
    return journal().lines;
}

QString brief(const Error &error)
{
    return error.message;
}

} // namespace Podhatch::Log
