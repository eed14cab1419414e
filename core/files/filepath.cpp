#include "core/files/filepath.h"

#include "core/base/text.h"

#include <QByteArrayList>

namespace Podhatch::FilePath {
namespace {

QByteArray withoutTrailingSlashes(QByteArray path)
{
    while (path.size() > 1 && path.endsWith('/'))
        path.chop(1);
    return path;
}

} // namespace

QByteArray join(const QByteArray &folder, const QByteArray &name)
{
    return folder.isEmpty() || name.isEmpty() || folder.endsWith('/') ? folder + name : folder + '/' + name;
}

QByteArray name(const QByteArray &path)
{
    const QByteArray trimmed = withoutTrailingSlashes(path);
    return trimmed.sliced(trimmed.lastIndexOf('/') + 1);
}

QByteArray parent(const QByteArray &path)
{
    const QByteArray trimmed = withoutTrailingSlashes(path);
    const qsizetype slash = trimmed.lastIndexOf('/');
    return slash < 0 ? "." : trimmed.first(std::max<qsizetype>(slash, 1));
}

QByteArray cleaned(const QByteArray &absolutePath)
{
    QByteArrayList parts;
    for (const QByteArray &part : absolutePath.split('/')) {
        if (isPlainName(part))
            parts.append(part);
        else if (part == ".." && !parts.isEmpty())
            parts.removeLast();
    }
    return '/' + parts.join('/');
}

bool isPlainName(const QByteArray &name)
{
    return !name.isEmpty() && name != "." && name != ".." && !name.contains('/') && !name.contains('\0');
}

QString display(const QByteArray &path)
{
    if (path.isValidUtf8())
        return printable(QString::fromUtf8(path));
    QByteArray escaped;
    for (const char byte : path)
        escaped += uchar(byte) < 0x80 ? QByteArray(1, byte) : "\\x" + QByteArray(1, byte).toHex();
    return printable(QString::fromLatin1(escaped));
}

} // namespace Podhatch::FilePath
