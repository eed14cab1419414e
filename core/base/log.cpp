#include "core/base/log.h"

#include "core/base/text.h"

#include <QDateTime>
#include <QMap>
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
                             .arg(QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs),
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
    if (const QtMessageHandler earlier = qInstallMessageHandler(keepMessage); earlier != keepMessage)
        log.nextHandler = earlier;
    if (const auto earlier = QLoggingCategory::installFilter(enableOwnCategories); earlier != enableOwnCategories)
        log.nextFilter = earlier;
    const QMutexLocker lock(&log.mutex);
    log.verbosity = verbosity;
}

QStringList recentLines()
{
    const QMutexLocker lock(&journal().mutex);
    return journal().lines;
}

// A server or a container may quote what it was sent, such as a Secret or a command line. So only errors on the way
// there are given in full.
QString brief(const Error &error)
{
    using enum Error::Kind;
    const QList<Error::Kind> onTheWay{Cancelled,  Invalid,      Unapproved,  ReadOnly, Unreachable, ProxyUnreachable,
                                      ProxyLogin, ProxyRefused, Certificate, Login,    Upgrade,     ConnectionLost};
    if (onTheWay.contains(error.kind) && error.status.reason.isEmpty())
        return error.message;
    const QMap<Error::Kind, QString> summaries{
        {Unauthorized, u"the credentials were not accepted"_s},
        {Forbidden, u"access is denied"_s},
        {NotFound, u"not found"_s},
        {Expired, u"the version has expired"_s},
        {Server, u"the server failed, or its answer makes no sense"_s},
        {NotRunning, u"the container is not running"_s},
        {Stalled, u"a program in the container hangs"_s},
        {MissingTool, u"the container lacks a program"_s},
        {File, u"a file cannot be read or written"_s},
        {NoSpace, u"no space is left"_s},
        {Busy, u"a file cannot be replaced"_s},
        {Damaged, u"checksums differ"_s},
        {Changed, u"something has changed meanwhile"_s},
    };
    QString summary = summaries.value(error.kind, u"refused"_s);
    if (error.status.code != 0)
        summary +=
            u" (HTTP %1)"_s.arg(QString(QString::number(error.status.code) + u' ' + error.status.reason).trimmed());
    return summary;
}

QByteArray pathOf(const QByteArray &target)
{
    return target.split('?').first();
}

} // namespace Podhatch::Log
