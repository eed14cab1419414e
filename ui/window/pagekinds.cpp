#include "ui/window/pagekinds.h"

// Declares the function that describes a page, and adds what it gives.
#define ADD_PAGE(function)                                                                                             \
    do {                                                                                                               \
        extern PageKind function();                                                                                    \
        list.append(function());                                                                                       \
    } while (false)

namespace Podhatch {

QList<PageKind> allPageKinds()
{
    QList<PageKind> list;
    ADD_PAGE(overviewPage);
    ADD_PAGE(forwardsPage);
    ADD_PAGE(releasesPage);
    return list;
}

} // namespace Podhatch

#undef ADD_PAGE
