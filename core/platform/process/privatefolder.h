#pragma once

#include "core/base/result.h"

#include <QProcess>
#include <QTemporaryDir>

namespace Podhatch {

// A folder that only this user can enter. It goes with this object, and with Podhatch even if that is killed.
class PrivateFolder
{
public:
    static Result<std::unique_ptr<PrivateFolder>> make(const QString &purpose);
    ~PrivateFolder();
    Q_DISABLE_COPY_MOVE(PrivateFolder)

    QString path(const QString &name = {}) const { return m_folder.filePath(name); }
    Result<QString> write(const QString &name, const QByteArray &content) const; // Gives its path.

private:
    explicit PrivateFolder(const QString &pattern);

    QTemporaryDir m_folder;
    QProcess *m_sweeper;
};

} // namespace Podhatch
