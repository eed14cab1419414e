#include "ui/views/offers/leasebar.h"

#include "core/workspace/helperchoices.h"
#include "ui/commands/desk.h"
#include "ui/views/offers/helperoffer.h"

#include <QBoxLayout>
#include <QToolButton>

namespace Podhatch {

LeaseBar::LeaseBar(Desk &desk, QWidget *parent)
    : QWidget(parent)
    , m_desk(desk)
    , m_icon(new IconLabel(4 * Metric::step))
    , m_access((new TextLabel)->bold())
    , m_status((new TextLabel({}, Tone::Muted))->elidedAtEnd())
    , m_helperButton(toolButton("settings", tr("Use another helper pod…"), "otherHelperButton"))
    , m_writeButton(toolButton("edit", tr("Allow writing"), "allowWritingButton"))
    , m_lockButton(toolButton("lock", tr("Go back to read-only"), "stopWritingButton"))
    , m_offer(new HelperOffer(desk))
{
    setObjectName("leaseBar");
    m_access->setObjectName("leaseAccess");
    m_status->setObjectName("leaseStatus");
    for (QToolButton *button : {m_writeButton, m_lockButton})
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    for (QToolButton *button : {m_writeButton, m_lockButton, m_helperButton})
        button->setFocusPolicy(Qt::TabFocus);

    auto *line = new QHBoxLayout;
    line->setContentsMargins(3 * Metric::step, 0, Metric::step, Metric::step);
    line->setSpacing(2 * Metric::step);
    line->addStrut(Metric::control); // The rows below stay where they are when a button goes.
    line->addWidget(m_icon);
    line->addWidget(m_access);
    line->addWidget(m_status, 1);
    line->addWidget(m_writeButton);
    line->addWidget(m_lockButton);
    line->addWidget(m_helperButton);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(line);
    layout->addWidget(m_offer);
    hide();

    connect(m_writeButton, &QToolButton::clicked, this, [this] { asLeased(m_system)->keeper().allowWriting(); });
    connect(m_lockButton, &QToolButton::clicked, this, [this] { asLeased(m_system)->keeper().stopWriting(); });
    connect(m_helperButton, &QToolButton::clicked, this, [this] {
        m_offer->offer(m_system, {});
        m_offer->setFocus();
    });
}

void LeaseBar::setSystem(const FileSystemPtr &system)
{
    delete std::exchange(m_connections, nullptr);
    m_system = system;
    m_hasWorked = false;
    m_hadLease = true; // One that is there already is no news.
    m_offer->hide();
    const LeasedFileSystem *place = asLeased(system);
    setVisible(place != nullptr);
    if (!place)
        return;
    m_connections = new QObject(this);
    connect(&place->keeper(), &LeaseKeeper::changed, m_connections, [this] { showState(); });
    connect(&place->keeper(), &LeaseKeeper::writingRefused, m_connections,
            [this](const Error &reason) { m_desk.warn(reason); });
    connect(system->cluster().get(), &Cluster::marksChanged, m_connections, [this] { showState(); });
    connect(&place->keeper(), &LeaseKeeper::termsChanged, m_connections, [this] {
        releaseFocus();
        m_hasWorked = asLeased(m_system)->keeper().state().hasLease;
        m_offer->hide();
        emit termsChanged();
    });
    showState();
}

bool LeaseBar::offerHelperFor(const Error &error)
{
    using Kind = Error::Kind;
    const LeasedFileSystem *place = asLeased(m_system);
    if (!place)
        return false;
    // An image may also turn out to lack a tool once its pod runs.
    const bool helps =
        error.kind == Kind::MissingTool
        || (place->keeper().state().needsHelper
            && QList{Kind::NotRunning, Kind::Rejected, Kind::Forbidden, Kind::Invalid, Kind::NotFound, Kind::Changed}
                   .contains(error.kind));
    if (!helps) {
        m_offer->hide();
        return false;
    }
    // The pane tries again by itself at times, which must not take away what the user is typing.
    if (m_offer->isHidden() || m_offer->text() != error.message)
        m_offer->offer(m_system, error);
    return true;
}

bool LeaseBar::awaitsLeave(const FileSystemPtr &system, const Error &error)
{
    const LeasedFileSystem *place = asLeased(system);
    return place && error.kind == Error::Kind::NotRunning && place->keeper().state().needsHelper;
}

QString LeaseBar::status() const
{
    const LeasedFileSystem *place = asLeased(m_system);
    return place ? place->keeper().state().status : QString();
}

void LeaseBar::releaseFocus()
{
    if (isAncestorOf(window()->focusWidget()))
        parentWidget()->setFocus();
}

void LeaseBar::showState()
{
    const LeasedFileSystem &place = *asLeased(m_system);
    const LeaseKeeper::State state = place.keeper().state();
    const bool mayChange = bool(m_system->cluster()->allowChange());
    const bool writes = state.writes && mayChange;
    if (m_writeButton->hasFocus() && state.writes)
        releaseFocus();
    m_icon->setIcon(writes ? icon("edit", Tone::Warning) : icon("lock", Tone::Muted));
    m_access->setText(writes ? tr("Writable") : tr("Read-only"));
    m_status->setText(state.status);
    m_status->setToolTip(plainToolTip(state.status));
    m_writeButton->setVisible(!state.writes && mayChange);
    m_lockButton->setVisible(writes && state.needsHelper); // Nothing can be writing then.
    m_helperButton->setVisible(!place.isNode() && mayChange);
    m_helperButton->setEnabled(state.hasLease);
    emit statusChanged();

    // A copy may be the first to find that the pod has gone. The pane then looks too, and offers a helper.
    if (state.hasLease)
        m_hasWorked = true;
    else if (state.needsHelper && std::exchange(m_hasWorked, false))
        emit termsChanged();
    if (std::exchange(m_hadLease, state.hasLease) || !state.hasLease)
        return;
    m_offer->hide();
    if (state.leave)
        HelperChoices{state.leave->image, state.leave->namespaceName}.store(m_desk.workspace(), place.cluster()->id());
}

} // namespace Podhatch
