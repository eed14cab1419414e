#pragma once

#include <QElapsedTimer>
#include <QMutex>
#include <QString>

#include <atomic>
#include <optional>

namespace Podhatch {

// The most bytes a second that some copies may move together. Any thread may use it, and it may change meanwhile.
class SpeedLimit
{
public:
    static constexpr qint64 lowest = 1024;

    // "500K", "1.5M" or "1G", in powers of 1,024. A plain number is in K, as for rsync. It takes 0, but not less than
    // 1K.
    static std::optional<qint64> parse(QStringView text);
    static QString text(qint64 bytesPerSecond); // As parse() takes it. Empty for 0.

    explicit SpeedLimit(qint64 bytesPerSecond = 0); // 0 is no limit.

    qint64 bytesPerSecond() const { return m_bytesPerSecond; }
    void setBytesPerSecond(qint64 bytesPerSecond) { m_bytesPerSecond = bytesPerSecond; }

    // Gives a place in line, so that no copy starves another. The bytes may go once it isDue().
    qint64 book(qint64 bytes);
    bool isDue(qint64 place);

private:
    void catchUp();

    std::atomic<qint64> m_bytesPerSecond;
    QMutex m_mutex;
    QElapsedTimer m_clock;
    qint64 m_lastLook = 0;
    qint64 m_booked = 0;
    double m_allowed = 0;
};

} // namespace Podhatch
