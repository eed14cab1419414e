#include "core/logs/logdocument.h"

#include "core/base/boundedtext.h"
#include "core/logs/logorder.h"
#include "core/threads/threads.h"

#include <QDateTime>
#include <QSaveFile>

namespace Podhatch {

namespace {

// A long line is searched piece by piece, so that the view can go to the right one.
bool lineHolds(const LogBuffer &buffer, qint64 number, const LogPattern &pattern, LogProbe &probe)
{
    probe.reset(buffer.at(number));
    return probe.holds(pattern);
}

template<typename Test>
qint64 firstRowWhere(const LogRows &rows, qint64 row, bool backwards, const Worker &worker, const Test &holds)
{
    const qint64 count = rows.count();
    for (qint64 step = 0; step < count && !worker.isCancelled(); ++step) {
        if (const qint64 number = rows.numberAt((row + (backwards ? -step : step) + 2 * count) % count); holds(number))
            return number;
    }
    return -1;
}

} // namespace

QString LogDocument::Prefix::timeOf(const LogBuffer::Line &line) const
{
    if (!hasTime)
        return {};
    return line.time == 0 ? QString(24, u' ')
                          : QDateTime::fromMSecsSinceEpoch(line.time / 1'000'000).toString(u"yyyy-MM-dd HH:mm:ss.zzz ");
}

QString LogDocument::Prefix::clusterOf(int source) const
{
    return clusters.isEmpty() ? QString()
                              : bounded(clusters.value(source), clusterWidth).leftJustified(clusterWidth) + u' ';
}

QString LogDocument::Prefix::labelOf(int source) const
{
    return clusterOf(source) + (labels.isEmpty() ? QString() : labels.value(source) + u' ');
}

LogDocument::LogDocument(QObject *parent, qint64 capacity)
    : QObject(parent)
    , m_buffer(capacity)
{
    m_sortTimer.setSingleShot(true);
    m_sortTimer.setInterval(60);
    m_sortTimer.callOnTimeout(this, &LogDocument::sort);
}

void LogDocument::appended()
{
    m_passed.remove(0, std::ranges::lower_bound(std::as_const(m_passed), m_buffer.first()) - m_passed.cbegin());
    filterMore();
    emit changed();
}

void LogDocument::clear()
{
    delete m_sorting;
    m_buffer = LogBuffer(m_buffer.capacity());
    emit renumbered([](qint64) { return qint64(-1); });
    filterAnew();
}

void LogDocument::setFilter(const QString &text)
{
    m_filter = LogFilter(text);
    m_isFilterLifted = false;
    filterAnew();
}

void LogDocument::setFilterLifted(bool isLifted)
{
    m_isFilterLifted = isLifted && !m_filter.isEmpty();
    emit refiltered();
    emit changed();
}

void LogDocument::setPrefix(const Prefix &prefix)
{
    // The meaning of `cluster=` depends on them.
    if (std::exchange(m_prefix, prefix).contexts != prefix.contexts && !m_filter.isEmpty())
        filterAnew();
    else
        emit changed();
}

void LogDocument::filterAnew()
{
    delete m_filtering;
    m_sieve = {};
    m_passed.clear();
    m_filteredTo = 0;
    emit refiltered();
    appended();
}

void LogDocument::filterMore()
{
    const qint64 from = std::max(m_filteredTo, m_buffer.first());
    if (m_filter.isEmpty() || m_filtering || from >= m_buffer.end())
        return;
    using Sifted = std::pair<LogSieve, LogSieve::Changes>;
    const auto sift = [buffer = m_buffer, filter = m_filter.among(m_prefix.contexts), before = m_sieve,
                       prefix = m_prefix, from](Worker &worker) {
        QStringList labels;
        for (int source = 0; source < std::max(prefix.labels.size(), prefix.clusters.size()); ++source)
            labels.append(prefix.labelOf(source));
        Sifted sifted{before, {}};
        sifted.second = sifted.first.sift(buffer, from, filter, labels, prefix.clusters, worker);
        return sifted;
    };
    m_filtering = runOnWorker<Sifted>(this, sift)->then([this](const Result<Sifted> &sifted) {
        m_filtering.clear();
        m_sieve = sifted->first;
        sifted->second.applyTo(m_passed);
        m_filteredTo = sifted->second.end;
        appended();
    });
}

void LogDocument::sortSoon()
{
    if (!m_sortTimer.isActive())
        m_sortTimer.start();
}

void LogDocument::sort()
{
    if (m_sorting) {
        m_sortTimer.start();
        return;
    }
    using Sorted = std::optional<LogOrder>;
    const auto arrange = [buffer = m_buffer](Worker &) { return LogOrder::of(buffer); };
    m_sorting = runOnWorker<Sorted>(this, arrange)->then([this](const Result<Sorted> &sorted) {
        m_sorting.clear();
        const Sorted &order = *sorted;
        if (!order || order->buffer.end() < m_buffer.first())
            return;
        LogBuffer buffer = order->buffer;
        for (qint64 number = buffer.end(); number < m_buffer.end(); ++number)
            buffer.appendFrom(m_buffer, number);
        m_buffer = buffer;
        emit renumbered([&order](qint64 number) { return order->newNumberOf(number); });
        filterAnew();
    });
}

LogRows LogDocument::rows() const
{
    return {m_buffer, isNarrowed() ? std::optional(m_passed) : std::nullopt};
}

qint64 LogDocument::rowCount() const
{
    return isNarrowed() ? m_passed.size() : m_buffer.end() - m_buffer.first();
}

qint64 LogDocument::numberAt(qint64 row) const
{
    return isNarrowed() ? m_passed.value(row, m_buffer.end()) : m_buffer.first() + row;
}

qint64 LogDocument::rowOf(qint64 number) const
{
    return isNarrowed() ? std::ranges::lower_bound(m_passed, number) - m_passed.begin()
                        : std::clamp<qint64>(number - m_buffer.first(), 0, rowCount());
}

Job<qint64> *LogDocument::find(const LogPattern &pattern, qint64 row, bool backwards, QObject *owner) const
{
    return runOnWorker<qint64>(owner, [rows = rows(), pattern, row, backwards](Worker &worker) {
        LogProbe probe;
        return firstRowWhere(rows, row, backwards, worker,
                             [&](qint64 number) { return lineHolds(rows.buffer, number, pattern, probe); });
    });
}

Job<qint64> *LogDocument::findError(qint64 row, bool backwards, QObject *owner) const
{
    return runOnWorker<qint64>(owner, [rows = rows(), row, backwards](Worker &worker) {
        return firstRowWhere(rows, row, backwards, worker, [&rows](qint64 number) {
            const LogBuffer::Line line = rows.buffer.at(number);
            return line.standsAlone() && line.mark.level >= LogLevel::Error;
        });
    });
}

Job<QList<qint64>> *LogDocument::findAll(const LogPattern &pattern, QObject *owner) const
{
    return runOnWorker<QList<qint64>>(owner, [rows = rows(), pattern](Worker &worker) {
        LogProbe probe;
        QList<qint64> found;
        for (qint64 row = 0; row < rows.count() && !worker.isCancelled(); ++row) {
            if (lineHolds(rows.buffer, rows.numberAt(row), pattern, probe))
                found.append(rows.numberAt(row));
        }
        return found;
    });
}

Job<Done> *LogDocument::save(const QString &path, QObject *owner) const
{
    return runOnWorker<Done>(owner, [rows = rows(), prefix = m_prefix, path](Worker &worker) -> Result<Done> {
        QSaveFile file(path);
        bool isWell = file.open(QIODevice::WriteOnly);
        qint64 goesOnIn = -1;
        for (qint64 row = 0; row < rows.count() && isWell; ++row) {
            const qint64 number = rows.numberAt(row);
            const LogBuffer::Line line = rows.buffer.at(number);
            const bool joinsNext = line.goesOn && rows.numberAt(row + 1) == number + 1;
            const QString start = number == goesOnIn ? QString() : prefix.of(line);
            goesOnIn = joinsNext ? number + 1 : -1;
            const QByteArray text =
                line.text.contains('\x1b') ? LogText::parse(line.text).text.toUtf8() : line.text.toByteArray();
            isWell = file.write(start.toUtf8() + text + (joinsNext ? "" : "\n")) >= 0 && !worker.isCancelled();
        }
        if (isWell && file.commit())
            return Done();
        return Error(Error::Kind::File, tr("Cannot save %1: %2.").arg(path, file.errorString()));
    });
}

} // namespace Podhatch
