#include "core/files/fileentry.h"

#include "core/base/tr.h"

#include <QLocale>

namespace Podhatch {

FileEntry::Type FileEntry::typeOf(quint32 unixMode)
{
    switch (unixMode & 0170000U) {
    case 0100000U:
        return Type::File;
    case 0040000U:
        return Type::Folder;
    case 0120000U:
        return Type::Link;
    default:
        return Type::Other;
    }
}

QString FileEntry::modeText() const
{
    QString text = QStringView(u"-dl?").at(int(type)) + QStringLiteral("rwxrwxrwx");
    for (int bit = 0; bit < 9; ++bit) {
        if (!(mode & (1U << bit)))
            text[9 - bit] = u'-';
    }
    for (int special = 0; special < 3; ++special) {
        const QChar letter = special == 0 ? u't' : u's';
        if (QChar &place = text[9 - 3 * special]; mode & (01000U << special))
            place = place == u'x' ? letter : letter.toUpper();
    }
    return text;
}

FileEntry FileEntry::named(const QByteArray &otherName) const
{
    FileEntry entry = *this;
    entry.name = otherName;
    return entry;
}

QString formatSize(qint64 bytes)
{
    return bytes < 1024 ? Tr::tr("%1 B").arg(bytes) : QLocale().formattedDataSize(bytes, 1);
}

} // namespace Podhatch
