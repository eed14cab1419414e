#pragma once

#include "core/files/filesession.h"
#include "core/threads/threads.h"

#include <QJsonObject>

namespace Podhatch {

class Cluster;
using ClusterPtr = std::shared_ptr<Cluster>;

// This computer, a container, a claim or a node. It is a name for the place; the work is done in a FileSession.
class FileSystem
{
public:
    enum class Check { Checksum, SizeOnly };
    // Told now and then what a session has long been waiting for, and with an empty text when that is over.
    using OnSilence = std::function<void(const QString &)>;
    using Hold = std::shared_ptr<void>;

    virtual ~FileSystem() = default;

    virtual QString title() const = 0;
    virtual QString longTitle() const { return title(); } // Tells it from its namesakes in other clusters.
    virtual bool isLocal() const = 0;
    virtual bool isOneVolume() const { return false; }
    virtual ClusterPtr cluster() const { return {}; } // Null for this computer.
    // The stored form, which must never change.
    virtual QJsonObject address() const = 0;
    // An address may also say how to reach the place, which does not make it another place.
    virtual bool isAt(const QJsonObject &stored) const { return stored == address(); }
    bool isSameAs(const FileSystem &other) const { return isAt(other.address()); }

    // A helper pod stays while a session or a hold exists. So whatever opens one session after another keeps a hold,
    // and whatever is paused or finished keeps none. Taking one starts nothing, and does not block.
    [[nodiscard]] virtual Hold hold() const { return {}; }
    // Fails with ReadOnly if the place was opened so. Whatever writes asks this as well as the guard.
    virtual Result<Done> allowChange() const { return Done(); }

    // What tells a pod from the next one of its name. Empty if that cannot be known.
    virtual Job<QString> *instance(QObject *owner) const = 0;
    virtual Job<QByteArrayList> *volumes(QObject *owner) const = 0;
    virtual Result<std::unique_ptr<FileSession>> open(const Worker &worker, Check check,
                                                      const OnSilence &onSilence) const = 0;

    // Removes temporary files through a new session, so also after a cancel or a failed write. It blocks.
    Result<Done> cleanUp(const QByteArrayList &paths, const QByteArray &lostSession = {}) const;
};

using FileSystemPtr = std::shared_ptr<const FileSystem>;

} // namespace Podhatch
