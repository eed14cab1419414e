#include "core/logs/logdocument.h"

#include "core/base/timestamp.h"
#include "core/threads/threads.h"

#include <QDateTime>
#include <QSaveFile>

namespace Podhatch {

QString LogDocument::Prefix::timeOf(const LogBuffer::Line &line) const
{
    if (!hasTime)
        return {};
    return line.time == 0 ? QString(24, u' ')
                          : QDateTime::fromMSecsSinceEpoch(line.time / 1'000'000).toString(u"yyyy-MM-dd HH:mm:ss.zzz ");
}

QString LogDocument::Prefix::labelOf(const LogBuffer::Line &line) const
{
    return labels.isEmpty() ? QString() : labels.value(line.source) + u' ';
}

LogDocument::LogDocument(QObject *parent, qint64 capacity)
    : QObject(parent)
    , m_capacity(capacity)
    , m_buffer(capacity)
{
}

void LogDocument::appended()
{
    m_passed.remove(0, std::ranges::lower_bound(std::as_const(m_passed), m_buffer.first()) - m_passed.cbegin());
    filterMore();
    emit changed();
}

void LogDocument::clear()
{
    delete m_filtering;
    m_buffer = LogBuffer(m_capacity);
    m_passed.clear();
    m_filteredTo = 0;
    emit changed();
}

void LogDocument::setFilter(const QString &text)
{
    delete m_filtering;
    m_filter = LogPattern::words(text);
    m_passed.clear();
    m_filteredTo = 0;
    appended();
}

void LogDocument::setPrefix(const Prefix &prefix)
{
    m_prefix = prefix;
    emit changed();
}

void LogDocument::filterMore()
{
    const qint64 from = std::max(m_filteredTo, m_buffer.first());
    const qint64 to = std::min(from + 200'000, m_buffer.end());
    if (m_filter.isEmpty() || m_filtering || from >= to)
        return;
    const auto sift = [buffer = m_buffer, filter = m_filter, prefix = m_prefix, from, to](Worker &worker) {
        QList<qint64> passed;
        for (qint64 number = from; number < to && !worker.isCancelled(); ++number) {
            if (const LogBuffer::Line line = buffer.at(number);
                filter.matches(prefix.labelOf(line) + LogText::parse(line.text).text))
                passed.append(number);
        }
        return passed;
    };
    m_filtering = runOnWorker<QList<qint64>>(this, sift)->then([this, to](const Result<QList<qint64>> &passed) {
        m_filtering.clear();
        m_passed += *passed;
        m_filteredTo = to;
        appended();
    });
}

qint64 LogDocument::rowCount() const
{
    return m_filter.isEmpty() ? m_buffer.end() - m_buffer.first() : m_passed.size();
}

qint64 LogDocument::numberAt(qint64 row) const
{
    return m_filter.isEmpty() ? m_buffer.first() + row : m_passed.value(row, m_buffer.end());
}

qint64 LogDocument::rowOf(qint64 number) const
{
    return m_filter.isEmpty() ? std::clamp<qint64>(number - m_buffer.first(), 0, rowCount())
                              : std::ranges::lower_bound(m_passed, number) - m_passed.begin();
}

Job<qint64> *LogDocument::find(const LogPattern &pattern, qint64 row, bool backwards, QObject *owner) const
{
    return runOnWorker<qint64>(
        owner, [buffer = m_buffer, passed = m_passed, count = rowCount(), pattern, row, backwards](Worker &worker) {
            for (qint64 step = 0; step < count && !worker.isCancelled(); ++step) {
                const qint64 at = (row + (backwards ? -step : step) + 2 * count) % count;
                const qint64 number = passed.value(at, buffer.first() + at);
                if (pattern.matches(LogText::parse(buffer.at(number).text).text))
                    return number;
            }
            return qint64(-1);
        });
}

Job<Done> *LogDocument::save(const QString &path, QObject *owner) const
{
    return runOnWorker<Done>(
        owner,
        [buffer = m_buffer, passed = m_passed, count = rowCount(), prefix = m_prefix,
         path](Worker &worker) -> Result<Done> {
            QSaveFile file(path);
            bool isWell = file.open(QIODevice::WriteOnly);
            qint64 goesOnIn = -1;
            for (qint64 row = 0; row < count && isWell; ++row) {
                const qint64 number = passed.value(row, buffer.first() + row);
                const LogBuffer::Line line = buffer.at(number);
                const bool joinsNext = line.goesOn && passed.value(row + 1, number + 1) == number + 1;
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
