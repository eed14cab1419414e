#pragma once

#include "core/logs/logfeed.h"

namespace Podhatch {

// Writes the lines of a LogFeed to stdout, and its remarks to stderr.
class LogPrinter
{
public:
    enum class Label { None, Short, Kubectl }; // "[POD/CONTAINER] " or "[pod/POD/CONTAINER] ".
    struct Style
    {
        Label label = Label::None;
        bool hasTimes = false;
        bool endsEveryLine = false; // Because another container's may follow.
        qint64 limit = 0;           // Bytes of each container, if not 0.
    };

    explicit LogPrinter(const Style &style)
        : m_style(style)
    {
    }

    void add(const LogFeed &feed, const LogFeed::Line &line);
    void flush();
    // The log of a single container has reached the limit. A merged one may always get another container.
    bool isOver() const { return !m_style.endsEveryLine && !m_sources.isEmpty() && isFull(m_sources.first()); }

private:
    struct Source
    {
        QByteArray label;
        qint64 size = 0;
        bool isMidLine = false;
    };

    QByteArray labelOf(const ContainerRef &container) const;
    bool isFull(const Source &source) const { return m_style.limit > 0 && source.size >= m_style.limit; }

    Style m_style;
    QList<Source> m_sources;
    QByteArray m_text;
};

} // namespace Podhatch
