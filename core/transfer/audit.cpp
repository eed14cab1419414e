#include "core/transfer/audit.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

namespace Podhatch {

namespace {

QString faultOf(const FileEntry &sent, const Result<FileEntry> &found, const QByteArray &path)
{
    if (!found && found.error().kind != Error::Kind::NotFound)
        return found.error().message;
    if (!found)
        return Tr::tr(
                   "%1 is missing after the copy: the container's tools lost it, or another program took it at once.")
            .arg(FilePath::display(path));
    if (found->type != sent.type || (sent.type == FileEntry::Type::File && found->size != sent.size))
        return Tr::tr("%1 is not what was sent: the container's tools damaged it, or another program changed it at "
                      "once.")
            .arg(FilePath::display(path));
    return {};
}

} // namespace

Result<QList<Shortfall>> auditArrivals(Crossing &crossing, PlanPart &part, const QSet<const PlanItem *> &exempt,
                                       QStringList &warnings)
{
    QList<PlanItem *> items;
    QByteArrayList paths;
    for (PlanItem &item : part.items) {
        if (!item.isLeftOut && !exempt.contains(&item)) {
            items.append(&item);
            paths.append(FilePath::join(part.folder, item.entry.name));
        }
    }
    const auto found = crossing.lookAt(Crossing::Side::To, paths);
    if (!found)
        return found.error();

    QList<Shortfall> shortfalls;
    QByteArrayList withOtherModes;
    for (qsizetype i = 0; i < items.size(); ++i) {
        const FileEntry &sent = items[i]->entry;
        if (const QString fault = faultOf(sent, found->at(i), paths[i]); !fault.isEmpty())
            shortfalls.append({items[i], fault});
        else if (sent.type == FileEntry::Type::File && ((sent.mode ^ found->at(i)->mode) & 0777U) != 0)
            withOtherModes.append(paths[i]);
    }
    if (!withOtherModes.isEmpty())
        warnings.append(
            Tr::tr("The destination did not take the mode of %1.").arg(FilePath::displayNames(withOtherModes)));
    return shortfalls;
}

} // namespace Podhatch
