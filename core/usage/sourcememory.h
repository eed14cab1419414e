#pragma once

#include "core/cluster/cluster.h"

namespace Podhatch {

// What has been learnt of one cluster's sources of figures, so that a source that fails is left alone for a while,
// whichever view asks. It lives on the I/O thread, and forgets all when the cluster reconnects.
class SourceMemory : public QObject
{
    Q_OBJECT

public:
    static SourceMemory &of(Cluster &cluster);

    std::optional<Error> recentFailure(const QString &source) const;
    void noteFailure(const QString &source, const Error &error);
    void noteSuccess(const QString &source) { m_failures.remove(source); }
    void forget();

    QString metricsVersion; // Empty until discovery has told.

private:
    struct Failure
    {
        std::optional<Error> error;
        QDeadlineTimer rest;
        std::chrono::seconds pause{};
    };

    explicit SourceMemory(Cluster &cluster);

    QHash<QString, Failure> m_failures;
};

} // namespace Podhatch
