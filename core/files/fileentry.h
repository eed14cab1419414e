#pragma once

#include <QByteArray>
#include <QString>

namespace Podhatch {

struct FileEntry
{
    enum class Type { File, Folder, Link, Other };

    static Type typeOf(quint32 unixMode);
    QString modeText() const; // "drwxr-xr-x"
    bool opensAsFolder() const { return type == Type::Folder || linksToFolder; }
    FileEntry named(const QByteArray &otherName) const;

    QByteArray name; // In a listing the name alone, elsewhere a path.
    Type type = Type::File;
    qint64 size = 0;
    quint32 mode = 0;    // The permission bits.
    qint64 modified = 0; // Seconds since the epoch.
    qint64 changed = 0;  // The same for the inode, which no program can set back.
    quint32 user = 0;
    quint32 group = 0;
    quint64 device = 0;
    quint64 inode = 0;
    QString owner;
    QByteArray linkTarget; // In listings only. Empty if it cannot be read.
    bool linksToFolder = false;
    bool hasHoles = false; // It takes less room than its size. Not every session knows.
};

QString formatSize(qint64 bytes);

} // namespace Podhatch
