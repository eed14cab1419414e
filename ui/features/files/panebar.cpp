#include "ui/features/files/panebar.h"

#include "core/files/filepath.h"
#include "core/files/localfilesystem.h"
#include "ui/commands/desk.h"
#include "ui/features/files/placesmenu.h"
#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"
#include "ui/views/containerpicker.h"

#include <QGridLayout>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

PaneBar::PaneBar(Desk &desk, const ActionSet &actions, QWidget *pane)
    : QWidget(pane)
    , m_desk(desk)
    , m_systems(new QMenu(this))
    , m_chooser(menuButton("computer", tr("Choose what this pane shows"), "systemButton", m_systems))
    , m_path(new QLineEdit)
    , m_places(new PlacesMenu(desk.workspace().settings(), *actions.action("files.bookmark"), this))
    , m_back(actions.action("files.back"))
    , m_forward(actions.action("files.forward"))
    , m_up(actions.action("files.up"))
    , m_grid(new QGridLayout(this))
    , m_way(new QHBoxLayout(new QWidget))
    , m_buttons(new QHBoxLayout)
{
    m_chooser->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    showChevron(*m_chooser);
    m_systems->setObjectName("systemMenu");
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    m_chooser->setFont(bold);
    m_path->setObjectName("pathField");

    m_chooser->setMinimumWidth(3 * Metric::control);

    m_way->setContentsMargins({});
    m_way->setSpacing(0);
    m_way->addWidget(toolButton(m_back, "backButton"));
    m_way->addWidget(toolButton(m_forward, "forwardButton"));
    m_way->addWidget(toolButton(m_up, "upButton"));
    m_way->addSpacing(Metric::step);
    m_way->addWidget(m_path, 1);
    m_way->addSpacing(Metric::step);
    m_way->addWidget(menuButton("bookmark", tr("Places and bookmarks"), "placesButton", m_places));
    m_grid->setContentsMargins(QMargins() + Metric::step);
    m_grid->setSpacing(0);
    m_grid->setSizeConstraint(QLayout::SetNoConstraint);
    m_grid->addWidget(m_chooser, 0, 0, Qt::AlignLeft);
    m_grid->addWidget(m_way->parentWidget(), 0, 1);
    m_grid->addLayout(m_buttons, 0, 2);
    m_grid->setColumnStretch(1, 1);

    connect(m_systems, &QMenu::aboutToShow, this, &PaneBar::fillSystems);
    connect(m_places, &PlacesMenu::chosen, this, &PaneBar::folderChosen);
    connect(m_path, &QLineEdit::returnPressed, this, &PaneBar::goToTypedPath);
}

void PaneBar::addButton(QToolButton *button)
{
    m_buttons->addWidget(button);
}

QSize PaneBar::minimumSizeHint() const
{
    return {240, m_grid->minimumSize().height()};
}

// In a narrow pane the path gets a line of its own.
void PaneBar::resizeEvent(QResizeEvent *)
{
    QWidget *way = m_way->parentWidget();
    const bool isNarrow = width() < 540;
    if (isNarrow == (m_grid->itemAtPosition(1, 0) != nullptr))
        return;
    m_grid->removeWidget(way);
    m_grid->addWidget(way, isNarrow ? 1 : 0, isNarrow ? 0 : 1, 1, isNarrow ? 3 : 1);
    updateGeometry();
}

void PaneBar::setSystem(const FileSystemPtr &system)
{
    m_system = system;
    m_history.clear();
    m_position = m_steppingTo = -1;
    m_places->setSystem(system);
    m_chooser->setIcon(icon(iconNameOf(system), Tone::Accent));
    m_chooser->setText(withoutMnemonics(m_chooser->fontMetrics().elidedText(system->title(), Qt::ElideMiddle, 170)));
    m_chooser->setToolTip(plainToolTip(tr("%1\nClick to show another place.").arg(system->longTitle())));
    m_chooser->setAccessibleDescription(system->longTitle());
    m_path->setAccessibleName(tr("Folder in %1").arg(system->title()));
    m_path->clear();
    updateActions();
}

void PaneBar::setFolder(const QByteArray &folder)
{
    const bool isRefresh = m_history.value(m_position) == folder;
    if (!isRefresh && m_history.value(m_steppingTo) == folder) {
        m_position = m_steppingTo;
    } else if (!isRefresh) {
        m_history = m_history.first(m_position + 1) << folder;
        m_position = m_history.size() - 1;
    }
    m_steppingTo = -1;
    if (!isRefresh || !m_path->hasFocus())
        m_path->setText(FilePath::display(folder));
    m_places->setFolder(folder);
    updateActions();
}

void PaneBar::fillSystems()
{
    m_systems->clear();
    for (const FileSystemPtr &system :
         QList<FileSystemPtr>{std::make_shared<LocalFileSystem>()} + m_desk.files().recentContainers()) {
        m_systems->addAction(icon(iconNameOf(system), system->isSameAs(*m_system) ? Tone::Accent : Tone::Text),
                             withoutMnemonics(system->longTitle()), this,
                             [this, system] { emit systemChosen(system); });
    }
    m_systems->addSeparator();
    m_systems->addAction(tr("Another container, claim or node…"), this, [this] {
        auto *picker = new ContainerPicker(
            m_desk, m_system->isLocal() ? m_desk.files().recentContainers().value(0) : m_system, window());
        connect(picker, &ContainerPicker::picked, this, &PaneBar::systemChosen);
        picker->open();
    });
}

void PaneBar::goToTypedPath()
{
    // What is shown need not spell the folder exactly, as its name may hold any bytes.
    const QByteArray current = m_history.value(m_position);
    const QByteArray typed = m_path->isModified() ? m_path->text().toUtf8() : current;
    const bool isFromHome = typed == "~" || typed.startsWith("~/");
    if (isFromHome)
        emit folderChosen(typed.mid(2));
    else
        emit folderChosen(typed.startsWith('/') ? typed : FilePath::join(current, typed));
    parentWidget()->setFocus();
}

void PaneBar::editPath()
{
    m_path->setFocus();
    m_path->selectAll();
}

void PaneBar::goUp()
{
    emit folderChosen(FilePath::parent(m_history.at(m_position)));
}

void PaneBar::step(qsizetype by)
{
    m_steppingTo = m_position + by;
    emit folderChosen(m_history.at(m_steppingTo));
}

void PaneBar::updateActions()
{
    m_back->setEnabled(m_position > 0);
    m_forward->setEnabled(m_position + 1 < m_history.size());
    m_up->setEnabled(m_position >= 0 && m_history.at(m_position) != "/");
}

} // namespace Podhatch
