#include "ui/window/contextbar.h"

#include "core/base/text.h"
#include "ui/common/widgets.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>
#include <QShortcut>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

ContextBar::ContextBar(Workspace &workspace, const QList<QAction *> &podActions, QMenu *menu, QWidget *parent)
    : QToolBar(parent)
    , m_workspace(workspace)
    , m_contexts(addChooser({}, tr("Context"), "contextChooser", 16))
    , m_namespaces(addChooser(tr("Namespace"), tr("Namespace"), "namespaceChooser", 13))
    , m_profiles(addChooser(tr("Proxy"), tr("Proxy profile"), "proxyChooser", 10))
    , m_filter(new QLineEdit)
{
    setMovable(false);
    toggleViewAction()->setVisible(false);
    setIconSize({18, 18});
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    QToolButton *proxySettings = toolButton("settings", tr("Proxy settings"), "proxySettingsButton");
    addWidget(proxySettings);
    addSeparator();
    addActions(podActions);
    auto *gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(gap);
    m_filter->setObjectName("podFilter");
    m_filter->setAccessibleName(tr("Filter pods"));
    m_filter->setPlaceholderText(tr("Filter pods"));
    m_filter->setClearButtonEnabled(true);
    m_filter->setMaximumWidth(240);
    m_filter->addAction(icon("search", Tone::Muted), QLineEdit::LeadingPosition);
    addWidget(m_filter);
    addWidget(menuButton("menu", tr("Menu"), "menuButton", menu));

    // A user who may not list namespaces types one.
    m_namespaces->setEditable(true);
    m_namespaces->setInsertPolicy(QComboBox::NoInsert);
    m_namespaces->completer()->setCompletionMode(QCompleter::PopupCompletion);
    m_namespaces->completer()->setFilterMode(Qt::MatchContains);

    connect(proxySettings, &QToolButton::clicked, this, &ContextBar::proxySettingsRequested);
    connect(m_filter, &QLineEdit::textChanged, this, &ContextBar::filterChanged);
    connect(m_filter, &QLineEdit::returnPressed, this, &ContextBar::filterLeft);
    new QShortcut(Qt::Key_Escape, m_filter, m_filter, &QLineEdit::clear, Qt::WidgetShortcut);
    connect(m_contexts, &QComboBox::activated, this, [this](int index) { emit contextChosen(m_ids.at(index)); });
    connect(m_namespaces, &QComboBox::activated, this, &ContextBar::chooseNamespace);
    connect(m_namespaces->lineEdit(), &QLineEdit::editingFinished, this, &ContextBar::chooseNamespace);
    connect(m_profiles, &QComboBox::activated, this,
            [this] { m_workspace.chooseProfile(m_current, m_profiles->currentData().toString()); });
    connect(&workspace.kubeConfigs(), &KubeConfigStore::changed, this, &ContextBar::fillContexts);
    connect(&workspace.profiles(), &ProxyProfiles::changed, this, &ContextBar::fillProfiles);
    connect(&m_namespaceModel, &QAbstractItemModel::rowsInserted, this, &ContextBar::fillNamespaces);
    connect(&m_namespaceModel, &QAbstractItemModel::rowsRemoved, this, &ContextBar::fillNamespaces);
    showContext({}, {});
}

QComboBox *ContextBar::addChooser(const QString &label, const QString &accessibleName, const char *objectName,
                                  int letters)
{
    if (!label.isEmpty()) {
        auto *caption = new TextLabel(label, Tone::Muted);
        caption->setContentsMargins(10, 0, 2, 0);
        addWidget(caption);
    }
    auto *chooser = new QComboBox;
    chooser->setObjectName(objectName);
    chooser->setAccessibleName(accessibleName);
    chooser->setMinimumContentsLength(letters);
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    chooser->setMaxVisibleItems(24);
    addWidget(chooser);
    return chooser;
}

void ContextBar::showContext(const ClusterPtr &cluster, const QString &namespaceName)
{
    const ContextId id = cluster ? cluster->id() : ContextId();
    m_namespace = namespaceName;
    if (std::exchange(m_current, id) != id) {
        if (cluster)
            m_namespaceModel.watch(cluster, ResourceQuery::namespaces());
        else
            m_namespaceModel.clear();
    }
    for (QWidget *widget : std::initializer_list<QWidget *>{m_namespaces, m_profiles, m_filter})
        widget->setEnabled(cluster != nullptr);
    m_namespaces->lineEdit()->setModified(false);
    fillContexts();
    fillNamespaces();
    fillProfiles();
}

void ContextBar::setHealth(Tone tone)
{
    m_health = tone;
    if (const qsizetype index = m_ids.indexOf(m_current); index >= 0)
        m_contexts->setItemIcon(int(index), icon("dot", tone));
}

void ContextBar::focusFilter()
{
    m_filter->setFocus();
    m_filter->selectAll();
}

void ContextBar::chooseContext()
{
    m_contexts->showPopup();
}

void ContextBar::fillContexts()
{
    const QList<Context> &contexts = m_workspace.kubeConfigs().config().contexts;
    m_contexts->clear();
    m_ids.clear();
    for (qsizetype i = 0; i < contexts.size(); ++i) {
        const Context &context = contexts[i];
        const auto sharesName = [&](qsizetype other) {
            return other >= 0 && other < contexts.size() && contexts[other].id.name == context.id.name;
        };
        const QString name = sharesName(i - 1) || sharesName(i + 1)
                               ? u"%1 (%2)"_s.arg(context.id.name, context.id.file.section(u'/', -2))
                               : context.id.name;
        m_contexts->addItem(context.problem ? icon("warning", Tone::Warning) : icon("dot", Tone::Muted),
                            printable(name));
        m_contexts->setItemData(
            int(i),
            plainToolTip(context.problem ? context.problem->text() : context.id.server + u'\n' + context.id.file),
            Qt::ToolTipRole);
        m_ids.append(context.id);
    }
    m_contexts->setPlaceholderText(contexts.isEmpty() ? tr("No contexts") : tr("Choose a context"));
    m_contexts->setCurrentIndex(int(m_ids.indexOf(m_current)));
    m_contexts->setEnabled(!contexts.isEmpty());
    m_contexts->view()->setMinimumWidth(std::min(m_contexts->view()->sizeHintForColumn(0) + 32, 720));
    setHealth(m_health);
}

void ContextBar::fillNamespaces()
{
    const QString typed = m_namespaces->lineEdit()->isModified() ? m_namespaces->currentText() : QString();
    QStringList names{m_namespace};
    for (int row = 0; row < m_namespaceModel.rowCount(); ++row)
        names.append(m_namespaceModel.row(row).name);
    names.removeAll(QString());
    names.sort();
    names.removeDuplicates();
    m_namespaces->clear();
    if (m_current == ContextId())
        return;
    m_namespaces->addItems(QStringList{tr("All namespaces")} + names);
    m_namespaces->setCurrentIndex(int(names.indexOf(m_namespace)) + 1);
    if (!typed.isEmpty()) {
        m_namespaces->setEditText(typed);
        m_namespaces->lineEdit()->setModified(true);
    }
}

void ContextBar::chooseNamespace()
{
    const QString text = m_namespaces->currentText().trimmed();
    const QString name = text == m_namespaces->itemText(0) ? QString() : text;
    if (text.isEmpty())
        m_namespaces->setCurrentIndex(m_namespaces->currentIndex());
    else if (name != m_namespace)
        emit namespaceChosen(name);
}

void ContextBar::fillProfiles()
{
    m_profiles->clear();
    m_profiles->addItem(tr("Automatic"), QString());
    m_profiles->setItemData(0, tr("The cluster's proxy-url, else the default profile, else the environment."),
                            Qt::ToolTipRole);
    m_profiles->addItem(tr("Direct"), ProxyProfile::directId.toString());
    for (const ProxyProfile &profile : m_workspace.profiles().all())
        m_profiles->addItem(profile.name, profile.id);
    m_profiles->setCurrentIndex(std::max(m_profiles->findData(m_workspace.chosenProfile(m_current)), 0));
    m_profiles->view()->setMinimumWidth(m_profiles->view()->sizeHintForColumn(0) + 32);
}

} // namespace Podhatch
