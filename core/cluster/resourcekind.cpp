#include "core/cluster/resourcekind.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace Podhatch {

ResourceKind ResourceKind::pods()
{
    return {{}, u"v1"_s, u"pods"_s, u"Pod"_s, true, false, true, {u"po"_s}};
}

ResourceKind ResourceKind::namespaces()
{
    return {{}, u"v1"_s, u"namespaces"_s, u"Namespace"_s, false};
}

ResourceKind ResourceKind::events()
{
    return {{}, u"v1"_s, u"events"_s, u"Event"_s};
}

ResourceKind ResourceKind::replicaSets()
{
    return {u"apps"_s, u"v1"_s, u"replicasets"_s, u"ReplicaSet"_s, true, true, true, {u"rs"_s}};
}

ResourceKind ResourceKind::jobs()
{
    return {u"batch"_s, u"v1"_s, u"jobs"_s, u"Job"_s};
}

ResourceKind ResourceKind::nodes()
{
    return {{}, u"v1"_s, u"nodes"_s, u"Node"_s, false};
}

ResourceKind ResourceKind::claims()
{
    return {{}, u"v1"_s, u"persistentvolumeclaims"_s, u"PersistentVolumeClaim"_s};
}

QString ResourceKind::apiVersion() const
{
    return group.isEmpty() ? version : QString(group + u'/' + version);
}

QStringList ResourceKind::pathIn(const QString &namespaceName) const
{
    QStringList segments = group.isEmpty() ? QStringList{u"api"_s, version} : QStringList{u"apis"_s, group, version};
    if (isNamespaced && !namespaceName.isEmpty())
        segments << u"namespaces"_s << namespaceName;
    return segments << resource;
}

QString ResourceKind::id() const
{
    return group.isEmpty() ? resource : QString(resource + u'.' + group);
}

QString ResourceKind::groupKind() const
{
    return group.isEmpty() ? kind : QString(kind + u'.' + group);
}

// The plural's letters with the kind's capitals.
QString ResourceKind::title() const
{
    const QString lower = kind.toLower();
    const qsizetype shared = std::ranges::mismatch(lower, resource).in1 - lower.cbegin();
    return printable(QString(kind.left(shared) + resource.mid(shared)));
}

QString ResourceKind::counted(qsizetype count) const
{
    //: A number, and what the cluster calls the objects
    return Tr::tr("%L1 %2").arg(count).arg(count == 1 ? word() : printable(resource));
}

QString ResourceKind::word() const
{
    return printable(kind.toLower());
}

const ResourceKind *ResourceKinds::named(const QString &name) const
{
    const QString word = name.section(u'.', 0, 0).toLower();
    const QString rest = name.section(u'.', 1).toLower();
    for (const bool takesStartOfGroup : {false, true}) {
        for (const bool takesOtherNames : {false, true}) {
            for (const ResourceKind &each : *this) {
                const bool isNamed = takesOtherNames ? each.otherNames.contains(word)
                                                     : each.resource == word || each.kind.toLower() == word;
                const bool isInGroup =
                    takesStartOfGroup ? each.group.startsWith(rest) : rest.isEmpty() || rest == each.group;
                if (isNamed && !word.isEmpty()
                    && ((each.isPreferred && isInGroup) || rest == each.version + u'.' + each.group))
                    return &each;
            }
        }
    }
    return nullptr;
}

QList<ResourceKind> ResourceKinds::inCategory(const QString &category) const
{
    QList<ResourceKind> members;
    std::ranges::copy_if(*this, std::back_inserter(members), [&category](const ResourceKind &each) {
        return each.isPreferred && each.categories.contains(category);
    });
    return members;
}

const ResourceKind *ResourceKinds::of(const QString &apiVersion, const QString &kind) const
{
    const auto found = std::ranges::find_if(
        *this, [&](const ResourceKind &each) { return each.kind == kind && each.apiVersion() == apiVersion; });
    return found == end() ? nullptr : &*found;
}

} // namespace Podhatch
