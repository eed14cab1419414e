#include "ui/views/containerpicker.h"

#include "core/base/text.h"
#include "core/containerfiles/containerfilesystem.h"
#include "core/leasedfiles/leasedfilesystem.h"
#include "ui/commands/containermenu.h"
#include "ui/kit/widgets.h"
#include "ui/views/resourcebrowser.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>

namespace Podhatch {

ContainerPicker::ContainerPicker(Desk &desk, const FileSystemPtr &near, QWidget *parent)
    : QDialog(parent)
{
    setObjectName("containerPicker");
    setWindowTitle(tr("Choose a container, a claim or a node"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(820, 460);
    const ObjectRef last = Subject::of(near).objects.value(0);
    const ContextId start = last.cluster ? last.cluster->id() : ContextId();
    Workspace &workspace = desk.workspace();
    const QList<Context> known = workspace.kubeConfigs().config().contexts;
    auto *contexts = new QComboBox;
    contexts->setObjectName("pickerContext");
    contexts->setAccessibleName(tr("Context"));
    contexts->setMaximumWidth(280);
    for (const Context &context : known)
        contexts->addItem(contextName(workspace, context.id));
    contexts->setCurrentIndex(int(std::ranges::find(known, start, &Context::id) - known.begin())
                              % std::max(contexts->count(), 1));
    const QList<ResourceKind> offered{ResourceKind::pods(), ResourceKind::claims(), ResourceKind::nodes()};
    auto *kinds = new QComboBox;
    kinds->setObjectName("pickerKind");
    kinds->setAccessibleName(tr("Kind"));
    kinds->addItems({tr("Pods"), tr("Claims"), tr("Nodes")});
    kinds->setCurrentIndex(int(std::max<qsizetype>(offered.indexOf(last.kind), 0)));
    auto *space = new QLineEdit(last.namespaceName);
    space->setObjectName("pickerNamespace");
    space->setAccessibleName(tr("Namespace"));
    space->setPlaceholderText(tr("All namespaces"));
    QLineEdit *filter = filterField(tr("Filter"), "pickerFilter");
    auto *pods = new ResourceBrowser(desk);
    pods->table().setObjectName("pickerTable");
    pods->table().setFrameShape(QFrame::StyledPanel);
    pods->table().setSelectionMode(QAbstractItemView::SingleSelection);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton *choose = buttons->addButton(tr("Choose"), QDialogButtonBox::ActionRole);
    for (QAbstractButton *button : buttons->buttons())
        static_cast<QPushButton *>(button)->setAutoDefault(false);

    auto *top = new QHBoxLayout;
    top->addWidget(contexts);
    top->addWidget(kinds);
    top->addSpacing(6);
    top->addWidget(new TextLabel(tr("Namespace"), Tone::Muted));
    top->addWidget(space, 1);
    top->addWidget(filter, 1);
    auto *layout = new QVBoxLayout(this);
    layout->addLayout(top);
    layout->addWidget(pods, 1);
    layout->addWidget(buttons);

    const auto cluster = [&workspace, known, contexts] {
        return workspace.cluster(known.at(contexts->currentIndex()).id);
    };
    const auto showPods = [cluster, contexts, offered, kinds, space, filter, pods] {
        const ResourceKind &kind = offered.at(kinds->currentIndex());
        const QStringList namespaces = space->text().split(u' ', Qt::SkipEmptyParts).mid(0, 1);
        space->setModified(false);
        space->setEnabled(kind.isNamespaced);
        if (contexts->currentIndex() >= 0)
            pods->showPlace(cluster(), {kind, kind.isNamespaced ? namespaces : QStringList(), {}, {}, filter->text()});
    };
    const auto pick = [this, pods] {
        Subject pod = Subject::of(pods->selection()).from(this);
        pod.menuPosition = pods->menuPosition();
        if (pod.objects.isEmpty())
            return;
        if (pod.containers.isEmpty()) {
            emit picked(std::make_shared<LeasedFileSystem>(pod.objects.first()));
            accept();
            return;
        }
        chooseContainer(pod, [this, from = pod.cluster](const ContainerRef &container) {
            emit picked(std::make_shared<ContainerFileSystem>(from, container));
            accept();
        });
    };
    connect(contexts, &QComboBox::activated, this, [known, space, showPods](int index) {
        space->setText(known.at(index).defaultNamespace);
        showPods();
    });
    connect(kinds, &QComboBox::activated, this, showPods);
    connect(space, &QLineEdit::editingFinished, pods, [space, showPods] {
        if (space->isModified())
            showPods();
    });
    connect(filter, &QLineEdit::textChanged, pods, &ResourceBrowser::setFilter);
    pods->takeFocusFrom(*filter);
    connect(pods, &ResourceBrowser::filterRejected, filter, &QLineEdit::clear);
    connect(pods, &ResourceBrowser::changed, choose,
            [pods, choose] { choose->setEnabled(!pods->selection().isEmpty()); });
    connect(pods, &ResourceBrowser::activated, this, pick);
    connect(choose, &QPushButton::clicked, this, pick);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    choose->setEnabled(false);
    showPods();
    filter->setFocus();
}

} // namespace Podhatch
