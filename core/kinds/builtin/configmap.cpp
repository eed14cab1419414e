#include "core/kinds/kinddescription.h"

#include "core/kinds/page/keysections.h"
#include "core/kinds/page/podsections.h"

namespace Podhatch {

namespace {

void writeConfigMapPage(PageDraft &page)
{
    addKeys(page, false);
    PageSection users = usersSection(page);
    page.shorten(users, 8);
    page.add(users);
}

} // namespace

KindDescription describeConfigMap()
{
    return {
        .group = u"",
        .kind = u"ConfigMap",
        .page = writeConfigMapPage,
    };
}

} // namespace Podhatch
