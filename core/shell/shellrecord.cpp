#include "core/shell/shellrecord.h"

#include "core/base/tr.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

bool ShellRecord::isName(const QString &text)
{
    static const QRegularExpression form(uR"(\A[A-Za-z0-9][A-Za-z0-9._-]{0,63}\z)"_s);
    return form.match(text).hasMatch();
}

Result<ShellRecord> ShellRecord::fromJson(const QJsonValue &json)
{
    if (json[u"version"].toInt() > formatVersion)
        return Error(Error::Kind::Invalid, Tr::tr("A newer Podhatch has stored it."));
    const auto text = [&json](QStringView key) { return json[key].toString(); };
    const auto time = [&text](QStringView key) { return QDateTime::fromString(text(key), Qt::ISODate); };
    const ShellRecord record{.id = text(u"id").toLatin1(),
                             .name = text(u"name"),
                             .context = {text(u"kubeconfig"), text(u"context"), text(u"server")},
                             .container = {text(u"namespace"), text(u"pod"), text(u"container")},
                             .host = text(u"host"),
                             .keep = std::chrono::seconds(json[u"keepSeconds"].toInt()),
                             .podUid = text(u"podUid"),
                             .instance = text(u"containerId"),
                             .started = time(u"started"),
                             .left = time(u"left")};
    if (record.id.size() != 16 || QByteArray::fromHex(record.id).toHex() != record.id || !isName(record.name)
        || record.context.name.isEmpty() || record.container.namespaceName.isEmpty() || record.container.pod.isEmpty()
        || record.keep.count() <= 0)
        return Error(Error::Kind::Invalid, Tr::tr("It is damaged."));
    return record;
}

QJsonObject ShellRecord::toJson() const
{
    return {{u"version"_s, formatVersion},
            {u"id"_s, QString::fromLatin1(id)},
            {u"name"_s, name},
            {u"kubeconfig"_s, context.file},
            {u"context"_s, context.name},
            {u"server"_s, context.server},
            {u"namespace"_s, container.namespaceName},
            {u"pod"_s, container.pod},
            {u"container"_s, container.container},
            {u"host"_s, host},
            {u"keepSeconds"_s, qint64(keep.count())},
            {u"podUid"_s, podUid},
            {u"containerId"_s, instance},
            {u"started"_s, started.toUTC().toString(Qt::ISODate)},
            {u"left"_s, left.toUTC().toString(Qt::ISODate)}};
}

} // namespace Podhatch
