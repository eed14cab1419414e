#include "core/files/filepath.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QByteArrayList>

namespace Podhatch::FilePath {
namespace {

constexpr QByteArrayView stagingPrefix = ".podhatch-";
constexpr int stagingIdBytes = 8;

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

QByteArray withSlash(const QByteArray &folder)
{
    return folder.isEmpty() || folder.endsWith('/') ? folder : folder + '/';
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

QString displayNames(const QByteArrayList &paths)
{
    const QString first = display(name(paths.value(0)));
    return paths.size() == 1 ? first : Tr::tr("%1 and %2 more").arg(first, QString::number(paths.size() - 1));
}

QString stored(const QByteArray &path)
{
    return QString::fromLatin1(path.toPercentEncoding("/ "));
}

QByteArray fromStored(const QString &text)
{
    return QByteArray::fromPercentEncoding(text.toUtf8());
}

QByteArray newStagingId()
{
    return randomToken(stagingIdBytes);
}

QByteArray staging(const QByteArray &folder, const QByteArray &id)
{
    return join(folder, stagingPrefix.toByteArray() + id);
}

bool isStaging(const QByteArray &name)
{
    if (!name.startsWith(stagingPrefix))
        return false;
    const QByteArray id = name.sliced(stagingPrefix.size());
    return id.size() == 2 * stagingIdBytes && QByteArray::fromHex(id).toHex() == id;
}

Error asIfInPlace(Error error, const QByteArray &staging)
{
    const QString folder = display(name(staging));
    error.message.replace(folder + u'/', QString())
        .replace(parent(staging) == "/" ? folder : QString(u'/' + folder), QString());
    return error;
}

} // namespace Podhatch::FilePath
