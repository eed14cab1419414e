#include "ui/kit/filedrag.h"

#include "core/files/localfilesystem.h"

namespace Podhatch {

FileSelection FileSelection::in(const QMimeData *data)
{
    if (const auto *own = dynamic_cast<const FileMimeData *>(data))
        return own->selection;
    FileSelection selection{std::make_shared<LocalFileSystem>(), {}};
    for (const QUrl &url : data ? data->urls() : QList<QUrl>()) {
        if (url.isLocalFile())
            selection.paths.append(QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1()));
    }
    return selection;
}

bool FileSelection::mayBeIn(const QMimeData *data)
{
    return data && (dynamic_cast<const FileMimeData *>(data) || data->hasUrls());
}

FileMimeData::FileMimeData(FileSelection files)
    : selection(std::move(files))
{
    setData(mimeType, {});
    if (!selection.system->isLocal())
        return;
    QList<QUrl> urls;
    for (const QByteArray &path : std::as_const(selection.paths))
        urls.append(localUrl(path));
    setUrls(urls);
}

QUrl localUrl(const QByteArray &path)
{
    return QUrl::fromEncoded("file://" + path.toPercentEncoding("/"));
}

} // namespace Podhatch
