#pragma once

#include "app/cli/invocation/invocation.h"

#include <QDeadlineTimer>

namespace Podhatch {

// Names for shell completion. It gives none rather than keep the user waiting, or spend their login attempts.
class NameSource
{
public:
    explicit NameSource(const Arguments &arguments);

    QStringList contexts();
    QStringList profiles();
    QStringList kinds();
    QStringList objects(const QByteArray &kind);
    QStringList containers(const QByteArray &pod);
    QStringList entriesOf(const QByteArray &folder); // "POD:" or "POD:PATH/", which each name starts with.

private:
    ClusterPtr cluster();
    template<typename T>
    std::optional<T> fetch(Job<T> *job);

    Invocation m_run;
    QString m_pauseFile;
    QDeadlineTimer m_deadline{std::chrono::seconds(3)};
};

} // namespace Podhatch
