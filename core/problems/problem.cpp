#include "core/problems/problem.h"

#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

QString Problem::Step::text() const
{
    switch (action) {
    case Action::Log:
        return standsForPreviousLog ? Tr::tr("Previous log") : Tr::tr("Log");
    case Action::PreviousLog:
        return Tr::tr("Previous log");
    case Action::RollBack:
        return Tr::tr("Roll back");
    case Action::Pods:
        return Tr::tr("Pods");
    case Action::Release:
        return Tr::tr("History");
    case Action::Open:
        break;
    }
    return Tr::tr("Open");
}

ResourceKind Problem::releaseKind()
{
    ResourceKind kind;
    kind.group = u"helm.sh"_s;
    kind.version = u"v3"_s;
    kind.resource = u"releases"_s;
    kind.kind = u"Release"_s;
    return kind;
}

QString Problem::key() const
{
    return QStringList{object.kind.groupKind(), object.namespaceName, object.name, reason}.join(u'/');
}

} // namespace Podhatch
