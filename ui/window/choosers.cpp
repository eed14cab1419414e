#include "ui/window/choosers.h"

#include "ui/features/browser/contextview.h"
#include "ui/features/clusters/namespacechooser.h"
#include "ui/features/clusters/proxychooser.h"
#include "ui/kit/tokens.h"

#include <QHBoxLayout>

namespace Podhatch {

void addChoosers(ContextView &view, Desk &desk)
{
    auto *namespaces = new NamespaceChooser;
    auto *layout = new QHBoxLayout(new QWidget);
    layout->setContentsMargins({});
    layout->setSpacing(2 * Metric::step);
    layout->addWidget(new ProxyChooser(desk, view.cluster()));
    layout->addWidget(namespaces);
    const auto follow = [&view, namespaces] {
        namespaces->setNamespaces(view.knownNamespaces(), view.place().namespaces);
    };
    follow();
    QObject::connect(&view, &ContextView::placeChanged, namespaces, follow);
    // Later, since it fills the list that the choice came from.
    QObject::connect(namespaces, &NamespaceChooser::chosen, &view, &ContextView::showNamespaces, Qt::QueuedConnection);
    view.setChoosers(layout->parentWidget());
}

} // namespace Podhatch
