#include "core/base/tr.h"
#include "core/kinds/page/generalsections.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype mostKindsOfGroup = 15;

void addPrinterColumns(PageDraft &page, const ResourceKind &kind)
{
    const Found *found =
        page.find({.kind = kind, .namespaceName = page.namespaceName, .name = page.name, .form = Lookup::Form::Columns},
                  page.summary);
    const QJsonObject table = found ? found->objects.value(0) : QJsonObject();
    const QJsonArray columns = table[u"columnDefinitions"].toArray();
    const QJsonValue cells = table[u"rows"][0][u"cells"];
    for (qsizetype index = 0; index < columns.size(); ++index) {
        const QString title = columns[index][u"name"].toString();
        const QString cell = scalarText(cells[index]);
        if (!QStringList{u"name"_s, u"age"_s, u"created at"_s}.contains(title.toLower()) && cell != "<none>"_L1)
            page.summary.add(title, cell);
    }
}

// The server cannot select by owner. So these are searched: what operators commonly make, and the kinds of its group.
QList<ResourceKind> kindsOfChildren(const PageDraft &page, const ResourceKind &own, bool isCustom)
{
    QList<ResourceKind> kinds;
    for (const ResourceKind &each : std::as_const(page.related.kinds)) {
        if (isCustom && each.group == own.group && each.isPreferred && each.allows(u"list")
            && (each.isNamespaced || !own.isNamespaced) && kinds.size() < mostKindsOfGroup)
            kinds.append(each);
    }
    for (const char16_t *kind : {u"Deployment", u"StatefulSet", u"DaemonSet", u"ReplicaSet", u"CronJob", u"Job", u"Pod",
                                 u"Service", u"Ingress", u"ConfigMap", u"Secret", u"PersistentVolumeClaim"})
        kinds.append(wellKnownKind(kind));
    return kinds;
}

void addChildren(PageDraft &page, const ResourceKind &own)
{
    PageSection section{.title = Tr::tr("Children"),
                        .whenEmpty = Tr::tr("None among the common kinds and those of its own API group.")};
    // Built-in kinds seldom have any, so the search waits until the user asks.
    const bool isCustom = own.group.contains(u'.') && !own.group.endsWith(".k8s.io"_L1);
    if (!isCustom)
        section.fold = ObjectReport::lastingFold + u"children"_s;
    if (!isCustom && !page.isOpen(section.fold)) {
        section.gaps.isLoading = true;
        page.add(section);
        return;
    }
    for (const ResourceKind &kind : kindsOfChildren(page, own, !own.group.isEmpty())) {
        const Found *found =
            page.find({.kind = kind, .namespaceName = page.namespaceName, .form = Lookup::Form::Metadata}, section);
        for (const QJsonObject &child : found ? found->objects : QList<QJsonObject>()) {
            if (isOwnedBy(child, page.uid))
                section.facts.append({.value = {page.linkTo(kind, child)}, .aside = kind.kind});
        }
    }
    page.shorten(section, 12);
    page.add(section);
}

} // namespace

void writeGeneralPage(PageDraft &page)
{
    const std::optional<ResourceKind> kind =
        kindIn(page.related.kinds, groupOf(page.object[u"apiVersion"].toString()), page.object[u"kind"].toString());
    if (!kind || !page.related.isConnected) {
        page.summary.add(Tr::tr("Phase"), page.status[u"phase"].toString());
        return;
    }
    addPrinterColumns(page, *kind);
    addChildren(page, *kind);
}

} // namespace Podhatch
