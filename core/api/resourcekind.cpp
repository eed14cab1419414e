#include "core/api/resourcekind.h"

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
    return {u"apps"_s, u"v1"_s, u"replicasets"_s, u"ReplicaSet"_s};
}

QString ResourceKind::apiVersion() const
{
    return group.isEmpty() ? version : QString(group + u'/' + version);
}

QString ResourceKind::id() const
{
    return group.isEmpty() ? resource : QString(resource + u'.' + group);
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

bool ResourceKind::hasPods() const
{
    return isRestartable() || is(u"replicasets.apps") || is(u"jobs.batch") || is(u"services") || is(u"nodes")
        || is(u"replicationcontrollers");
}

bool ResourceKind::isRestartable() const
{
    return is(u"deployments.apps") || is(u"statefulsets.apps") || is(u"daemonsets.apps");
}

const ResourceKind *ResourceKinds::named(const QString &name) const
{
    const QString word = name.section(u'.', 0, 0).toLower();
    const QString rest = name.section(u'.', 1).toLower();
    for (const bool takesOtherNames : {false, true}) {
        for (const ResourceKind &each : *this) {
            const bool isNamed =
                takesOtherNames ? each.otherNames.contains(word) : each.resource == word || each.kind.toLower() == word;
            if (isNamed
                && ((each.isPreferred && (rest.isEmpty() || rest == each.group))
                    || rest == each.version + u'.' + each.group))
                return &each;
        }
    }
    return nullptr;
}

const ResourceKind *ResourceKinds::of(const QString &apiVersion, const QString &kind) const
{
    const auto found = std::ranges::find_if(
        *this, [&](const ResourceKind &each) { return each.kind == kind && each.apiVersion() == apiVersion; });
    return found == end() ? nullptr : &*found;
}

} // namespace Podhatch
