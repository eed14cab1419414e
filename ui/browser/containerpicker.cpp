#include "ui/browser/containerpicker.h"

#include "core/base/text.h"
#include "ui/browser/podbrowser.h"
#include "ui/common/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>

namespace Podhatch {

ContainerPicker::ContainerPicker(Workspace &workspace, const ContextId &start, const QString &namespaceName,
                                 QWidget *parent)
    : QDialog(parent)
{
    setObjectName("containerPicker");
    setWindowTitle(tr("Choose a container"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(820, 460);
    const QList<Context> known = workspace.kubeConfigs().config().contexts;
    auto *contexts = new QComboBox;
    contexts->setObjectName("pickerContext");
    contexts->setAccessibleName(tr("Context"));
    contexts->setMaximumWidth(280);
    for (const Context &context : known)
        contexts->addItem(printable(context.id.name));
    contexts->setCurrentIndex(int(std::ranges::find(known, start, &Context::id) - known.begin())
                              % std::max(contexts->count(), 1));
    auto *space = new QLineEdit(namespaceName);
    space->setAccessibleName(tr("Namespace"));
    space->setPlaceholderText(tr("All namespaces"));
    auto *filter = new QLineEdit;
    filter->setAccessibleName(tr("Filter pods"));
    filter->setPlaceholderText(tr("Filter pods"));
    filter->addAction(icon("search", Tone::Muted), QLineEdit::LeadingPosition);
    auto *pods = new PodBrowser(workspace);
    pods->useForPicking();
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton *choose = buttons->addButton(tr("Choose"), QDialogButtonBox::ActionRole);
    for (QAbstractButton *button : buttons->buttons())
        static_cast<QPushButton *>(button)->setAutoDefault(false);

    auto *top = new QHBoxLayout;
    top->addWidget(contexts);
    top->addSpacing(6);
    top->addWidget(new TextLabel(tr("Namespace"), Tone::Muted));
    top->addWidget(space, 1);
    top->addWidget(filter, 1);
    auto *layout = new QVBoxLayout(this);
    layout->addLayout(top);
    layout->addWidget(pods, 1);
    layout->addWidget(buttons);

    const auto showPods = [&workspace, known, contexts, space, pods] {
        space->setModified(false);
        if (contexts->currentIndex() >= 0)
            pods->showPods(workspace.cluster(known.at(contexts->currentIndex()).id), space->text().trimmed());
    };
    connect(contexts, &QComboBox::activated, this, [known, space, showPods](int index) {
        space->setText(known.at(index).defaultNamespace);
        showPods();
    });
    connect(space, &QLineEdit::editingFinished, pods, [space, showPods] {
        if (space->isModified())
            showPods();
    });
    connect(filter, &QLineEdit::textChanged, pods, &PodBrowser::setFilter);
    connect(filter, &QLineEdit::returnPressed, pods, &PodBrowser::focusTable);
    connect(pods->shellAction(), &QAction::enabledChanged, choose, &QWidget::setEnabled);
    connect(choose, &QPushButton::clicked, pods->shellAction(), &QAction::trigger);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(pods, &PodBrowser::openRequested, this,
            [this](PodTool, const ClusterPtr &cluster, const ContainerRef &container) {
                emit picked(cluster, container);
                accept();
            });
    choose->setEnabled(false);
    showPods();
    filter->setFocus();
}

} // namespace Podhatch
