#include "ui/features/tabs/waitingtab.h"

#include "core/base/text.h"
#include "ui/commands/desk.h"
#include "ui/kit/notice.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPushButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString namesOf(const QList<ContextId> &contexts)
{
    QStringList names;
    for (const ContextId &id : contexts)
        names.append(printable(id.name));
    names.removeDuplicates();
    return names.join(", "_L1);
}

} // namespace

WaitingTab::WaitingTab(Desk &desk, const TabKind &kind, SavedTab saved, QWidget *parent)
    : QWidget(parent)
    , m_desk(desk)
    , m_kind(kind)
    , m_saved(std::move(saved))
{
    setObjectName("waitingTab");
    setAttribute(Qt::WA_DeleteOnClose);
    setFocusPolicy(Qt::ClickFocus);
    setWindowTitle(u"%1 · %2"_s.arg(m_saved.name, namesOf(m_saved.contexts)));
    setAccessibleName(windowTitle());
    describeTab(*this, u"%1 · %2 · %3"_s.arg(m_saved.name, m_saved.namespaceName, namesOf(m_saved.contexts)));
    nameTab(*this, m_saved.briefName);
    m_start.setSingleShot(true);
    m_start.setInterval(30); // The table's first rows are painted before.
    m_start.callOnTimeout(this, [this] {
        if (isVisible() && m_hasTableLoaded && reason() == Reason::Starting)
            rebuild();
    });
    connect(&desk.workspace().kubeConfigs(), &KubeConfigStore::changed, this, &WaitingTab::refresh);
    refresh();
}

void WaitingTab::setContextOnShow(const ContextId &id, bool hasLoaded)
{
    m_onShow = id;
    m_hasTableLoaded = hasLoaded;
    refresh();
}

void WaitingTab::visit()
{
    if (!m_kind.waitsForKey)
        rebuild();
}

const ContextId *WaitingTab::missingContext() const
{
    const KubeConfig &config = m_desk.workspace().kubeConfigs().config();
    const auto found =
        std::ranges::find_if(m_saved.contexts, [&config](const ContextId &id) { return !config.find(id); });
    return found == m_saved.contexts.end() ? nullptr : &*found;
}

WaitingTab::Reason WaitingTab::reason() const
{
    if (m_isDamaged)
        return Reason::Damaged;
    if (!m_desk.workspace().kubeConfigs().isLoaded())
        return Reason::Starting;
    if (missingContext())
        return Reason::ContextGone;
    if (m_kind.waitsForKey)
        return Reason::Key;
    return m_saved.contexts.count(m_onShow) == m_saved.contexts.size() ? Reason::Starting : Reason::OtherContext;
}

void WaitingTab::refresh()
{
    const Reason why = reason();
    reportConnection(*this, why >= Reason::ContextGone ? TabConnection::Dead : TabConnection::Waiting);
    if (m_page && std::exchange(m_explained, why) != why)
        explain(why);
    if (why == Reason::Starting && !m_start.isActive())
        m_start.start();
}

void WaitingTab::explain(Reason why)
{
    const QWidget *focused = window()->focusWidget();
    const bool hadFocus = isAncestorOf(focused);
    const QString context = namesOf(m_saved.contexts);
    setFocusProxy(nullptr);
    switch (why) {
    case Reason::Starting:
        m_page->present("waiting", Tone::Muted, tr("Opening %1…").arg(m_saved.name));
        return;
    case Reason::Key:
        m_page->present(m_kind.icon, Tone::Muted, tr("Press a key to connect"),
                        (m_saved.state.value(u"resumes").toBool()
                             ? tr("A shell was left running in %1 on %2. It returns with its recent output.")
                             : tr("This terminal was open in %1 on %2. It starts afresh."))
                            .arg(m_saved.name, context));
        break;
    case Reason::OtherContext:
        m_page->present(m_kind.icon, Tone::Muted, tr("This tab waits for %1").arg(context),
                        tr("It connects when you go to that context, so that no login starts by itself."));
        break;
    case Reason::ContextGone:
        m_page->present("unplugged", Tone::Warning, tr("Its context has gone"),
                        tr("The context \"%1\" is no longer in %2, or it has another server now.")
                            .arg(printable(missingContext()->name), printable(missingContext()->file)));
        break;
    case Reason::Damaged:
        m_page->present("failed", Tone::Warning, tr("This tab cannot be restored"),
                        tr("What the settings hold about it makes no sense."));
        break;
    }
    QPushButton *button = why >= Reason::ContextGone
                            ? m_page->addButton(tr("Close tab"), "closeWaitingTabButton", [this] { close(); })
                            : m_page->addButton(tr("Connect"), "connectTabButton", [this] { rebuild(); });
    button->show();
    setFocusProxy(button);
    if (hadFocus)
        button->setFocus();
}

void WaitingTab::rebuild()
{
    if (m_isRebuilt || m_isDamaged || missingContext())
        return;
    QList<ClusterPtr> clusters;
    for (const ContextId &id : m_saved.contexts)
        clusters.append(m_desk.workspace().cluster(id));
    QWidget *tool = m_kind.rebuild(m_desk, clusters, m_saved.state);
    m_isRebuilt = tool != nullptr;
    m_isDamaged = !m_isRebuilt;
    if (tool)
        emit rebuilt(tool);
    else
        refresh();
}

void WaitingTab::showEvent(QShowEvent *)
{
    if (!m_page) {
        m_page = new Notice(Notice::Form::Page);
        m_page->setObjectName("waitingPage");
        auto *column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->addWidget(m_page);
        m_page->show();
    }
    refresh();
}

void WaitingTab::closeEvent(QCloseEvent *)
{
    if (m_kind.abandon && !m_isRebuilt)
        m_kind.abandon(m_desk, m_saved.state);
}

// The key only connects. The shell does not get it.
void WaitingTab::keyPressEvent(QKeyEvent *event)
{
    const bool isTyped = (event->modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) == 0
                      && !event->text().isEmpty() && event->key() != Qt::Key_Escape;
    if (isTyped && reason() == Reason::Key)
        rebuild();
    else
        QWidget::keyPressEvent(event);
}

} // namespace Podhatch
