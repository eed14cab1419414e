#include "ui/window/contextbar.h"

#include "core/base/text.h"
#include "ui/commands/commandids.h"
#include "ui/kit/widgets.h"
#include "ui/views/contextcolour.h"
#include "ui/window/namespacechooser.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QPainter>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

ContextBar::ContextBar(Workspace &workspace, const ActionSet &actions, QMenu *menu, QWidget *parent)
    : QToolBar(parent)
    , m_workspace(workspace)
    , m_contexts(new QComboBox)
    , m_marks(toolButton("bookmark", tr("Context settings"), "contextSettingsButton"))
    , m_namespaces(new NamespaceChooser)
    , m_profiles(new QComboBox)
{
    setMovable(false);
    toggleViewAction()->setVisible(false);
    setIconSize({18, 18});
    addChooser(m_contexts, {}, tr("Context"), "contextChooser", 16);
    addWidget(m_marks);
    addChooser(m_namespaces, tr("Namespace"), tr("Namespace"), "namespaceChooser", 15);
    addChooser(m_profiles, tr("Proxy"), tr("Proxy profile"), "proxyChooser", 10);
    QToolButton *proxySettings = toolButton("settings", tr("Proxy settings"), "proxySettingsButton");
    addWidget(proxySettings);
    auto *gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(gap);
    for (const ActionSet::Button &button : actions.buttons()) {
        addAction(button.action);
        widgetForAction(button.action)->setObjectName(button.name);
    }
    addWidget(menuButton("menu", tr("Menu"), "menuButton", menu));

    connect(m_marks, &QToolButton::clicked, actions.action(CommandId::contextSettings), &QAction::trigger);
    connect(proxySettings, &QToolButton::clicked, actions.action(CommandId::proxySettings), &QAction::trigger);
    connect(m_contexts, &QComboBox::activated, this,
            [this](int index) { emit contextChosen(ContextId(m_ids.at(index))); });
    connect(m_namespaces, &NamespaceChooser::chosen, this, &ContextBar::namespacesChosen);
    connect(m_profiles, &QComboBox::activated, this,
            [this] { m_workspace.chooseProfile(m_current, m_profiles->currentData().toString()); });
    connect(&workspace.kubeConfigs(), &KubeConfigStore::changed, this, &ContextBar::fillContexts);
    connect(&workspace.profiles(), &ProxyProfiles::changed, this, &ContextBar::fillProfiles);
    connect(&workspace.settings(), &Settings::changed, this, &ContextBar::showMarks);
    showContext(nullptr);
}

void ContextBar::addChooser(QComboBox *chooser, const QString &label, const QString &accessibleName,
                            const char *objectName, int letters)
{
    if (!label.isEmpty()) {
        auto *caption = new TextLabel(label, Tone::Muted);
        caption->setContentsMargins(10, 0, 2, 0);
        addWidget(caption);
    }
    chooser->setObjectName(objectName);
    chooser->setAccessibleName(accessibleName);
    chooser->setMinimumContentsLength(letters);
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    chooser->setMaxVisibleItems(24);
    addWidget(chooser);
}

void ContextBar::showContext(const ContextView *view)
{
    for (QWidget *widget : std::initializer_list<QWidget *>{m_marks, m_profiles})
        widget->setEnabled(view != nullptr);
    m_namespaces->setEnabled(view != nullptr);
    m_namespaces->setNamespaces(view ? view->knownNamespaces() : QStringList(),
                                view ? view->place().namespaces : QStringList());
    if (const ContextId id = view ? view->cluster()->id() : ContextId(); std::exchange(m_current, id) != id || !view) {
        fillContexts();
        fillProfiles();
        showMarks();
    }
}

void ContextBar::showMarks()
{
    const ContextMarks marks = m_workspace.marksOf(m_current);
    QStringList words{marks.isProduction ? tr("Production") : QString(),
                      marks.isReadOnly ? tr("Read-only") : QString()};
    words.removeAll(QString());
    m_marks->setText(words.join(u" · "_s));
    m_marks->setAccessibleDescription(m_marks->text());
    m_marks->setToolButtonStyle(words.isEmpty() ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    const char *unlocked = marks.isProduction ? "warning" : "bookmark";
    m_marks->setIcon(icon(marks.isReadOnly ? "lock" : unlocked, marks.isProduction ? Tone::Bad : Tone::Text));
    update();
}

void ContextBar::paintEvent(QPaintEvent *event)
{
    QToolBar::paintEvent(event);
    if (const QColor colour = colourOf(m_workspace.marksOf(m_current)); colour.isValid()) {
        QPainter painter(this);
        painter.fillRect(rect(), blend(palette().color(QPalette::Window), colour, 0.16));
        painter.fillRect(0, height() - 2, width(), 2, colour);
    }
}

void ContextBar::setHealth(Tone tone)
{
    if (const qsizetype index = m_ids.indexOf(m_current); std::exchange(m_health, tone) != tone && index >= 0)
        m_contexts->setItemIcon(int(index), icon("dot", tone));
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
    setHealth(std::exchange(m_health, Tone::Muted));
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
