#pragma once

#include "core/base/job.h"
#include "core/logs/logsieve.h"

#include <QTimer>

namespace Podhatch {

// A log's lines as a view shows them: those that pass the filter, with a label and perhaps a time before
// each. Filtering, searching, sorting and saving run on workers. A row is a position among the lines shown.
class LogDocument : public QObject
{
    Q_OBJECT

public:
    struct Prefix
    {
        QString of(const LogBuffer::Line &line) const { return timeOf(line) + labelOf(line.source); }
        QString timeOf(const LogBuffer::Line &line) const;
        QString labelOf(int source) const; // It starts with the cluster.
        QString clusterOf(int source) const;
        bool operator==(const Prefix &) const = default;

        bool hasTime = false;
        QStringList labels;        // By source; empty if there is only one.
        QStringList clusters = {}; // The same.
        qsizetype clusterWidth = 0;
        QStringList contexts = {}; // The names of all the clusters, even of those without a source.
    };
    using Renumbering = std::function<qint64(qint64)>; // -1 for a line that has gone.

    explicit LogDocument(QObject *parent = nullptr, qint64 capacity = LogBuffer::defaultCapacity);

    void append(int source, qint64 time, QByteArrayView text, bool isRemark, LogMark mark = {})
    {
        m_buffer.append(source, time, text, isRemark, mark);
    }
    void appended(); // After a run of append().
    void sortSoon(); // By time.
    void clear();
    void setFilter(const QString &text);
    void setFilterLifted(bool isLifted); // All lines show, until the filter is put back or changed.
    void setPrefix(const Prefix &prefix);

    const LogBuffer &buffer() const { return m_buffer; }
    const Prefix &prefix() const { return m_prefix; }
    const LogFilter &filter() const { return m_filter; }
    bool isFilterLifted() const { return m_isFilterLifted; }
    bool isNarrowed() const { return !m_filter.isEmpty() && !m_isFilterLifted; }
    bool isFiltering() const { return !m_filtering.isNull(); } // Some lines have not been looked at yet.
    qint64 unfilteredCount() const { return isFiltering() ? m_buffer.end() - m_filteredTo : 0; }
    LogRows rows() const;
    qint64 rowCount() const;
    qint64 numberAt(qint64 row) const;
    qint64 rowOf(qint64 number) const; // That line's, or else the next one's.

    // The number of the next line shown that matches, from this row on and wrapping round. -1 if there is none.
    Job<qint64> *find(const LogPattern &pattern, qint64 row, bool backwards, QObject *owner) const;
    Job<qint64> *findError(qint64 row, bool backwards, QObject *owner) const;
    Job<QList<qint64>> *findAll(const LogPattern &pattern, QObject *owner) const;
    Job<Done> *save(const QString &path, QObject *owner) const; // The lines shown, as written but without colours.

signals:
    void changed();
    void refiltered(); // The user has asked for other rows. changed() follows.
    void renumbered(const Podhatch::LogDocument::Renumbering &newNumberOf);

private:
    void filterAnew();
    void filterMore();
    void sort();

    LogBuffer m_buffer;
    Prefix m_prefix;
    LogFilter m_filter;
    LogSieve m_sieve;
    QList<qint64> m_passed;
    qint64 m_filteredTo = 0;
    bool m_isFilterLifted = false;
    QPointer<QObject> m_filtering;
    QPointer<QObject> m_sorting;
    QTimer m_sortTimer;
};

} // namespace Podhatch
