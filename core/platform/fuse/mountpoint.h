#pragma once

#include "core/base/result.h"

#include <QString>

#include <memory>

namespace Podhatch::Fuse {

// Whether this computer has all that a mount needs. It is quick.
Result<Done> checkAvailable();

// Unmounts what a Podhatch of this user has left behind when it crashed. It blocks, but only if it finds mounts.
void clearDeadMounts();

// A folder with a FUSE device mounted on it, by fusermount3. Only this user can enter it, and nothing in it counts as
// a device or a program. Everything here blocks.
class MountPoint
{
public:
    // The folder must be empty. If it is missing, it is made, and removed again in the end.
    static Result<std::unique_ptr<MountPoint>> attach(const QString &folder, bool isReadOnly);
    ~MountPoint() { detach(); }
    Q_DISABLE_COPY_MOVE(MountPoint)

    int takeDevice() { return std::exchange(m_device, -1); }
    void detach(); // Programs that are inside stay connected to the device.

private:
    MountPoint() = default;

    QString m_folder;
    QByteArray m_source; // Its name in the table of mounts.
    bool m_isMade = false;
    int m_device = -1;
};

} // namespace Podhatch::Fuse
