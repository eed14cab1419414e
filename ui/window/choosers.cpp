#include "ui/window/choosers.h"

#include "ui/features/browser/contextview.h"
#include "ui/features/clusters/namespacechooser.h"
#include "ui/features/clusters/proxychooser.h"
#include "ui/features/clustertable/togetherchip.h"
#include "ui/features/usagecolumns/usagecolumns.h"
#include "ui/kit/tokens.h"

#include <QHBoxLayout>

namespace Podhatch {

void addChoosers(ContextView &view, Desk &desk)
{
    auto *namespaces = new NamespaceChooser;
    auto *layout = new QHBoxLayout(new QWidget);
    layout->setContentsMargins({});
    layout->setSpacing(2 * Metric::step);
    auto *together = new TogetherChip(desk, view.browser());
    layout->addWidget(together);
    layout->addWidget(new ProxyChooser(desk, view.cluster()));
    layout->addWidget(namespaces);
    const auto follow = [&view, together, namespaces] {
        together->setHidden(view.isOnPage());
        namespaces->setNamespaces(view.knownNamespaces(), view.place().namespaces);
    };
    follow();
    QObject::connect(&view, &ContextView::placeChanged, namespaces, follow);
    // Later, since it fills the list that the choice came from.
    QObject::connect(namespaces, &NamespaceChooser::chosen, &view, &ContextView::showNamespaces, Qt::QueuedConnection);
    view.setChoosers(layout->parentWidget());
    new UsageColumns(view.browser());
}

} // namespace Podhatch
