#include "ui/features/shell/detacheddialog.h"

#include "core/base/text.h"
#include "core/kinds/cellmeaning.h"
#include "core/shell/detachedshell.h"
#include "core/shell/shellstore.h"
#include "core/threads/threads.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/shell/detachednotice.h"
#include "ui/kit/focus.h"
#include "ui/kit/keyrules.h"
#include "ui/kit/painting.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

DetachedDialog::DetachedDialog(Desk &desk, ClusterPtr onShow, QWidget *parent)
    : QDialog(parent)
    , m_desk(desk)
    , m_onShow(std::move(onShow))
    , m_folder(ShellStore::folderIn(desk.workspace().settingsFolder()))
    , m_list(new QTreeWidget)
    , m_page(new Notice(Notice::Form::Page))
    , m_pages(new PageStack)
    , m_notice(new Notice(Notice::Form::Banner))
{
    setObjectName("detachedDialog");
    setWindowTitle(tr("Detached shells"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(780, 400);
    m_page->setObjectName("detachedPage");
    m_notice->setObjectName("detachedQuestion");
    m_list->setObjectName("detachedList");
    m_list->setAccessibleName(windowTitle());
    m_list->setHeaderLabels({tr("Shell"), tr("Context"), tr("State"), tr("Kept for")});
    styleAsTable(m_list);
    m_list->setSortingEnabled(false);
    m_list->setSelectionMode(QAbstractItemView::SingleSelection);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(Place, QHeaderView::Stretch);
    for (const auto &[column, width] : {std::pair(Context, 140), {State, 190}, {KeptFor, 90}})
        m_list->setColumnWidth(column, width);
    m_pages->addWidget(m_page);
    m_pages->addWidget(m_list);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    m_attach = new QPushButton(tr("Attach"), this);
    m_end = new QPushButton(tr("End…"), this);
    m_attach->hide();
    m_end->hide();
    m_attach->setObjectName("attachShellButton");
    m_end->setObjectName("endShellButton");
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_notice);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, &DetachedDialog::attach);
    connect(m_list, &QTreeWidget::itemDoubleClicked, this, &DetachedDialog::attach);
    connect(m_end, &QPushButton::clicked, this, &DetachedDialog::askToEnd);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &DetachedDialog::updateButtons);
    updateButtons();

    m_page->present("waiting", Tone::Muted, tr("Looking for shells…"));
    runOnWorker<ShellStore::Detached>(this, [folder = m_folder](Worker &) {
        return ShellStore::detachedIn(folder);
    })->then([this, buttons](const Result<ShellStore::Detached> &found) {
        m_page->present("terminal", Tone::Muted, tr("No shell is detached"),
                        tr("A lasting shell is listed here after you detach it, or quit while it is open."));
        for (const ShellRecord &shell : found->shells)
            addShell(shell);
        if (!found->problems.isEmpty())
            m_notice->present("warning", Tone::Warning, {}, found->problems.first().text());
        if (m_shells.isEmpty())
            return;
        buttons->addButton(m_attach, QDialogButtonBox::AcceptRole);
        buttons->addButton(m_end, QDialogButtonBox::ResetRole);
        m_attach->setDefault(true);
        m_pages->setCurrentWidget(m_list);
        m_list->setCurrentItem(m_list->topLevelItem(0));
        m_list->setFocus();
    });
}

void DetachedDialog::addShell(const ShellRecord &shell)
{
    QString place = printable(shell.container.namespaceName) + u'/' + shell.container.text();
    if (shell.name != QLatin1String(shell.id))
        place = u"%1 · %2"_s.arg(shell.name, place);
    const qint64 seconds = QDateTime::currentDateTimeUtc().secsTo(shell.expiry());
    m_shells.append(shell);
    auto *row = new QTreeWidgetItem(
        m_list, {place, printable(shell.context.name), tr("Not checked"), formatAge(std::max<qint64>(seconds, 0))});
    row->setIcon(Place, icon("terminal", Tone::Muted));
    row->setToolTip(
        Place,
        plainToolTip(
            tr("%1\nStarted %2").arg(place, QLocale().toString(shell.started.toLocalTime(), QLocale::ShortFormat))));
    if (m_onShow && m_onShow->id() == shell.context)
        inspect(row);
}

const ShellRecord &DetachedDialog::shellOf(const QTreeWidgetItem *row) const
{
    return m_shells.at(m_list->indexFromItem(row).row());
}

void DetachedDialog::inspect(QTreeWidgetItem *row)
{
    using Phase = DetachedState::Phase;
    row->setText(State, tr("Checking…"));
    inspectDetachedShell(m_onShow, shellOf(row), m_folder, this)->then([this, row](const Result<DetachedState> &state) {
        if (row->isDisabled())
            return;
        if (!state) {
            row->setText(State, tr("Cannot be checked"));
            row->setToolTip(State, plainToolTip(state.error().text()));
        } else if (state->phase == Phase::Gone) {
            markGone(row, tr("Gone"), state->text);
        } else if (state->phase == Phase::Exited) {
            row->setText(State, tr("Exited, with output to see"));
        } else if (state->phase == Phase::Busy) {
            row->setText(State, state->text.isEmpty() ? tr("Running") : tr("Runs %1").arg(state->text));
        } else {
            row->setText(State, tr("At its prompt"));
        }
    });
}

void DetachedDialog::markGone(QTreeWidgetItem *row, const QString &state, const QString &reason)
{
    DetachedNotice::of(m_desk).withdraw(shellOf(row).id);
    row->setText(State, state);
    row->setText(KeptFor, {});
    row->setToolTip(State, plainToolTip(reason));
    row->setDisabled(true);
    if (!reason.isEmpty() && m_notice->isHidden())
        m_notice->present("info", Tone::Muted, {}, reason);
    updateButtons();
}

void DetachedDialog::updateButtons()
{
    for (QPushButton *button : {m_attach, m_end})
        button->setEnabled(m_list->currentItem() && !m_list->currentItem()->isDisabled());
}

void DetachedDialog::attach()
{
    if (!m_attach->isEnabled())
        return;
    // Once the dialog has gone, so that the terminal keeps the focus.
    QTimer::singleShot(0, &m_desk, [&desk = m_desk, shell = shellOf(m_list->currentItem())] { attachTo(desk, shell); });
    accept();
}

void DetachedDialog::askToEnd()
{
    QTreeWidgetItem *row = m_list->currentItem();
    m_notice->present("warning", Tone::Warning, tr("End the shell in %1?").arg(shellOf(row).container.text()),
                      tr("Whatever runs in it ends too."));
    makeDestructive(*m_notice->addButton(tr("End the shell"), "confirmEndButton", [this, row] { end(row); }));
    focusSoon(m_notice->addDismissButton(tr("Keep it")));
}

void DetachedDialog::end(QTreeWidgetItem *row)
{
    const ShellRecord &shell = shellOf(row);
    m_notice->hide();
    row->setText(State, tr("Ending…"));
    endDetachedShell(m_desk.workspace().cluster(shell.context), shell, m_folder, this)
        ->then([this, row](const Result<bool> &wasThere) {
            if (wasThere) {
                markGone(row, tr("Ended"));
                return;
            }
            row->setText(State, tr("Not ended"));
            m_notice->present("failed", Tone::Bad, tr("The shell could not be ended"), wasThere.error().message,
                              wasThere.error().advice);
        });
}

Command detachedShellsCommand()
{
    return {
        .id = CommandId::detachedShells,
        .scope = Scope::Window,
        .text = DetachedDialog::tr("Detached shells…"),
        .run =
            [](Desk &desk, const Subject &subject) {
                (new DetachedDialog(desk, subject.cluster, desk.windowFor(subject)))->open();
            },
    };
}

} // namespace Podhatch
