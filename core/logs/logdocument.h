#pragma once

#include "core/base/job.h"
#include "core/logs/logbuffer.h"
#include "core/logs/logtext.h"

namespace Podhatch {

// A log's lines as a view shows them: those that pass the filter, with a label and perhaps a time before
// each. Filtering, searching and saving run on workers. A row is a position among the lines shown.
class LogDocument : public QObject
{
    Q_OBJECT

public:
    struct Prefix
    {
        QString of(const LogBuffer::Line &line) const { return timeOf(line) + labelOf(line); }
        QString timeOf(const LogBuffer::Line &line) const;
        QString labelOf(const LogBuffer::Line &line) const;

        bool hasTime = false;
        QStringList labels; // By source; empty if there is only one.
    };

    explicit LogDocument(QObject *parent = nullptr, qint64 capacity = LogBuffer::defaultCapacity);

    void append(int source, qint64 time, QByteArrayView text, bool isRemark)
    {
        m_buffer.append(source, time, text, isRemark);
    }
    void appended(); // After a run of append().
    void clear();
    void setFilter(const QString &text);
    void setPrefix(const Prefix &prefix);

    const LogBuffer &buffer() const { return m_buffer; }
    const Prefix &prefix() const { return m_prefix; }
    const LogPattern &filter() const { return m_filter; }
    bool isFiltering() const { return !m_filtering.isNull(); } // Some lines have not been looked at yet.
    qint64 rowCount() const;
    qint64 numberAt(qint64 row) const;
    qint64 rowOf(qint64 number) const; // That line's, or else the next one's.

    // The number of the next line shown that matches, from this row on and wrapping round. -1 if there is none.
    Job<qint64> *find(const LogPattern &pattern, qint64 row, bool backwards, QObject *owner) const;
    Job<Done> *save(const QString &path, QObject *owner) const; // What is shown, without colours.

signals:
    void changed();

private:
    void filterMore();

    const qint64 m_capacity;
    LogBuffer m_buffer;
    Prefix m_prefix;
    LogPattern m_filter;
    QList<qint64> m_passed;
    qint64 m_filteredTo = 0;
    QPointer<QObject> m_filtering;
};

} // namespace Podhatch
