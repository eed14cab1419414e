#pragma once

#include "core/logs/logfields.h"
#include "core/logs/logmarker.h"

#include <QList>
#include <QString>

#include <optional>

namespace Podhatch {

struct TailLine
{
    QByteArray text;
    qint64 time = 0; // The one that it names, or else when it arrived. 0 for one that was there from the start.
    LogMark mark = {};
    bool isRemark = false;
};

// Cuts the bytes of a followed file into marked lines.
class TailLines
{
public:
    static constexpr qsizetype longestLine = qsizetype(1) << 20; // A longer one comes in pieces.

    void feed(QByteArrayView bytes, bool isNew);
    void breakOff(bool resumesMidLine); // What comes next does not continue the last line.
    void showUnfinished();              // As a remark, since the line itself comes when it is whole.
    void remark(const QString &text);

    QList<TailLine> take() { return std::exchange(m_lines, {}); }

private:
    void finishLine();
    std::optional<qint64> timeNamedIn(QByteArrayView line);

    QList<TailLine> m_lines;
    QByteArray m_partial;
    bool m_isPartialShown = false;
    bool m_skipsLine = false;
    qint64 m_now = 0;
    qint64 m_arrival = 0;
    qint64 m_time = 0; // Of the last line.
    LogMarker m_marker;
    LogFields m_fields;
};

} // namespace Podhatch
