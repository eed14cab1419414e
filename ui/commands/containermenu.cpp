#include "ui/commands/containermenu.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "ui/kit/widgets.h"

#include <QMenu>

using namespace Qt::StringLiterals;

namespace Podhatch {

void chooseContainer(const Subject &subject, const std::function<void(const ContainerRef &)> &chosen)
{
    const ContainerRef pod = subject.containers.first();
    if (!pod.container.isEmpty() || !subject.folder.isEmpty()) {
        chosen(pod);
        return;
    }
    QWidget *parent = subject.origin->window();
    Pod::fetch(subject.cluster, pod.namespaceName, pod.pod, parent)->then([=](const Result<Pod> &found) {
        // Whatever is wrong shows in the tab, where it can be put right.
        if (!found || found->containers.size() < 2) {
            chosen({pod.namespaceName, pod.pod, found ? found->defaultContainer : QString()});
            return;
        }
        auto *menu = new QMenu(parent);
        menu->setObjectName("containerMenu");
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction(withoutMnemonics(Tr::tr("Containers of %1").arg(printable(pod.pod))))->setEnabled(false);
        menu->addSeparator();
        for (const Pod::Container &container : found->containers) {
            const QString text =
                printable(container.name) + (container.isRunning() ? QString() : u" (%1)"_s.arg(container.state));
            QAction *action = menu->addAction(icon("dot", container.isRunning() ? Tone::Good : Tone::Bad),
                                              withoutMnemonics(text), parent, [chosen, pod, name = container.name] {
                                                  chosen({pod.namespaceName, pod.pod, name});
                                              });
            if (container.name == found->defaultContainer)
                menu->setDefaultAction(action);
        }
        menu->popup(subject.menuPosition);
        menu->setActiveAction(menu->defaultAction());
    });
}

} // namespace Podhatch
