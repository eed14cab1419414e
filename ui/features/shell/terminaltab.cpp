#include "ui/features/shell/terminaltab.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "ui/kit/notice.h"
#include "ui/screen/terminalview.h"

#include <QAction>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QSplitter *newSplitter(Qt::Orientation orientation)
{
    auto *splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    return splitter;
}

void shareEvenly(QSplitter *splitter)
{
    splitter->setSizes(QList<int>(splitter->count(), 10'000));
}

} // namespace

TerminalTab::TerminalTab(Desk &desk, const ClusterPtr &cluster, const QList<ShellLaunch> &launches, Kind kind,
                         QWidget *parent)
    : QWidget(parent)
    , m_desk(desk)
    , m_kind(kind)
    , m_root(newSplitter(Qt::Vertical))
    , m_banner(new Notice(Notice::Form::Banner))
    , m_question(new CloseQuestion)
{
    m_banner->setObjectName("broadcastBanner");
    connect(cluster.get(), &Cluster::marksChanged, this, [this] {
        if (!m_panes.first()->cluster()->allowChange())
            setBroadcasting(false);
    });

    const qsizetype columns = launches.size() == 4 ? 2 : 3;
    for (qsizetype first = 0; first < launches.size(); first += columns) {
        QSplitter *row = newSplitter(Qt::Horizontal);
        for (const ShellLaunch &launch : launches.mid(first, columns))
            row->addWidget(makePane(cluster, launch));
        row->setMinimumHeight(launches.size() > columns ? 150 : 0);
        shareEvenly(row);
        m_root->addWidget(row);
    }
    shareEvenly(m_root);
    auto *scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidgetResizable(true);
    scroll->setWidget(m_root);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    setFocusProxy(m_panes.first());
    if (kind == Kind::Command)
        layout->addLayout(buildCommandBar());
    layout->addWidget(m_question);
    layout->addWidget(m_banner);
    layout->addWidget(scroll, 1);
    refresh();
}

TerminalTab::~TerminalTab()
{
    qDeleteAll(std::exchange(m_panes, {}));
}

Subject TerminalTab::subject() const
{
    QList<ContainerRef> all;
    for (const ShellPane *pane : m_panes) {
        if (const ContainerRef container = pane->subject().containers.first(); !all.contains(container))
            all.append(container);
    }
    return Subject::of(m_panes.first()->cluster(), all);
}

QLayout *TerminalTab::buildCommandBar()
{
    auto *field = new QLineEdit;
    field->setObjectName("commandField");
    field->setAccessibleName(tr("Command"));
    field->setPlaceholderText(tr("A command to run in each of these pods"));
    field->setFont(fixedFont());
    auto *run = new QPushButton(icon("run"), tr("Run"));
    const auto start = [this, field] {
        for (ShellPane *pane : field->text().trimmed().isEmpty() ? QList<ShellPane *>() : m_panes)
            pane->run(field->text());
        field->selectAll();
    };
    connect(field, &QLineEdit::returnPressed, this, start);
    connect(run, &QPushButton::clicked, this, start);
    setFocusProxy(field);

    auto *bar = new QHBoxLayout;
    bar->setContentsMargins(8, 5, 8, 5);
    bar->setSpacing(6);
    bar->addWidget(field, 1);
    bar->addWidget(run);
    return bar;
}

ShellPane *TerminalTab::makePane(const ClusterPtr &cluster, const ShellLaunch &launch)
{
    auto *pane = new ShellPane(m_desk, cluster, launch, m_kind == Kind::Command);
    m_panes.append(pane);
    TerminalView &view = pane->view();
    for (const char *id : {splitRightId, splitBelowId}) {
        view.actionSet().action(id)->setVisible(m_kind == Kind::Shells);
        view.actionSet().action(id)->setEnabled(m_kind == Kind::Shells);
    }

    const auto listeners = [this, pane] { return m_isBroadcasting ? m_panes : QList{pane}; };
    pane->frame().setPasteCheck([listeners] {
        return std::ranges::all_of(listeners(), [](ShellPane *each) { return each->screen().bracketsPaste(); });
    });
    connect(&view, &TerminalView::entered, this, [pane, listeners](const TerminalView::Input &input) {
        for (const ShellPane *other : listeners()) {
            if (other != pane)
                other->view().receive(input);
        }
    });
    connect(&view, &TerminalView::focused, this, [this, pane] {
        if (m_kind == Kind::Shells)
            setFocusProxy(pane);
    });
    connect(pane, &ShellPane::closeRequested, this, [this, pane] { closePane(pane); });
    connect(pane, &ShellPane::connectionChanged, this, &TerminalTab::showConnection);
    connect(&pane->screen(), &Screen::titleChanged, this, [this] {
        if (m_panes.size() == 1)
            refresh();
    });
    return pane;
}

void TerminalTab::split(ShellPane *pane, Qt::Orientation orientation)
{
    if (m_panes.size() >= maximumPanes)
        return;
    auto *splitter = static_cast<QSplitter *>(pane->parentWidget());
    if (splitter->count() > 1 && splitter->orientation() != orientation) {
        QSplitter *inner = newSplitter(orientation);
        splitter->replaceWidget(splitter->indexOf(pane), inner);
        inner->addWidget(pane);
        pane->show();
        splitter = inner;
    }
    splitter->setOrientation(orientation);
    ShellPane *added = makePane(pane->cluster(), pane->launchBeside());
    splitter->insertWidget(splitter->indexOf(pane) + 1, added);
    shareEvenly(splitter);
    added->setFocus();
    refresh();
}

void TerminalTab::closePane(ShellPane *pane)
{
    if (m_panes.size() == 1) {
        close();
        return;
    }
    if (!m_panes.contains(pane) || !m_question->allows(*pane, tr("Close the pane"), [this, pane] { closePane(pane); }))
        return;
    pane->endShell();
    const qsizetype index = m_panes.indexOf(pane);
    m_panes.remove(index);
    ShellPane *next = m_panes.at(std::max<qsizetype>(index - 1, 0));
    if (focusProxy() == pane)
        setFocusProxy(next);
    next->setFocus();
    // With every splitter that holds nothing else.
    QWidget *gone = pane;
    while (static_cast<QSplitter *>(gone->parentWidget())->count() == 1)
        gone = gone->parentWidget();
    gone->setParent(this);
    gone->deleteLater();
    refresh();
}

void TerminalTab::closeEvent(QCloseEvent *event)
{
    event->setAccepted(m_question->allows(*this, tr("Close the tab"), [this] { close(); }));
    for (ShellPane *pane : event->isAccepted() ? m_panes : QList<ShellPane *>())
        pane->endShell();
}

void TerminalTab::showConnection()
{
    reportConnection(*this,
                     std::ranges::any_of(m_panes, &ShellPane::isCutOff) ? TabConnection::Dead : TabConnection::Usual);
}

QString TerminalTab::placeName() const
{
    QSet<QString> pods;
    for (const ShellPane *pane : m_panes)
        pods.insert(pane->launch().container.namespaceName + u'/' + pane->launch().container.pod);
    return pods.size() == 1 ? m_panes.first()->launch().name() : tr("%1 pods").arg(pods.size());
}

void TerminalTab::focusPaneAfter(ShellPane *pane)
{
    m_panes.at((m_panes.indexOf(pane) + 1) % m_panes.size())->setFocus();
}

void TerminalTab::setBroadcasting(bool broadcasts)
{
    m_isBroadcasting = broadcasts;
    refresh();
}

void TerminalTab::refresh()
{
    const bool hasSeveral = m_panes.size() > 1;
    m_isBroadcasting &= hasSeveral;
    const bool spansNamespaces = std::ranges::any_of(m_panes, [this](const ShellPane *pane) {
        return pane->launch().container.namespaceName != m_panes.first()->launch().container.namespaceName;
    });
    for (ShellPane *pane : std::as_const(m_panes)) {
        QAction *broadcast = pane->view().actionSet().action(broadcastId);
        broadcast->setEnabled(hasSeveral);
        broadcast->setChecked(m_isBroadcasting);
        pane->setHeaderVisible(hasSeveral);
        pane->setNamesNamespace(spansNamespaces);
        pane->setBroadcasting(m_isBroadcasting);
    }
    if (m_isBroadcasting) {
        m_banner->present("broadcast", Tone::Bad,
                          tr("What you type goes to all %1 terminals in this tab").arg(m_panes.size()));
        m_banner->addButton(tr("Stop"), "stopBroadcastButton", [this] { setBroadcasting(false); })
            ->setFocusPolicy(Qt::NoFocus);
    } else {
        m_banner->hide();
    }

    ShellPane *first = m_panes.first();
    QString title = u"%1 · %2"_s.arg(placeName(), printable(first->cluster()->id().name));
    nameTab(*this, m_isBroadcasting || first->launch().place ? QString() : placeName().section(u'/', 0, 0));
    showConnection();
    if (const QString own = first->screen().title(); !hasSeveral && !own.isEmpty())
        title += u" — "_s + fontMetrics().elidedText(bounded(own, 200), Qt::ElideMiddle, 200);
    setWindowTitle(m_isBroadcasting ? tr("Typing into all: %1").arg(title) : title);
}

} // namespace Podhatch
