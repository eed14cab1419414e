#include "ui/features/shell/leasedialog.h"

#include "core/workspace/helperchoices.h"
#include "ui/commands/desk.h"
#include "ui/features/shell/openterminals.h"

#include <QLineEdit>
#include <QTimer>

namespace Podhatch {

LeaseDialog::LeaseDialog(Desk &desk, const Subject &subject, const QString &question, const QString &buttonText)
    : ConfirmDialog({subject.cluster}, question, buttonText, desk.windowFor(subject))
    , m_desk(desk)
    , m_cluster(subject.cluster)
{
    setObjectName("leaseDialog");
    onConfirmed([this](const Consent &consent, QObject *) { return acquire(consent); });
    // Once the dialog has gone, so that the terminal keeps the focus.
    connect(this, &QDialog::accepted, this, [this] {
        QTimer::singleShot(0, &m_desk, [&desk = m_desk, cluster = m_cluster, launch = m_launch] {
            openTerminals(desk, cluster, {launch});
        });
    });
}

QString LeaseDialog::debugImage() const
{
    return HelperChoices::of(m_desk.workspace(), m_cluster->id()).image;
}

QLineEdit *LeaseDialog::addTextField(const QString &label, const char *objectName, const QString &text)
{
    constexpr int longestName = 1000;
    auto *field = new QLineEdit(text);
    field->setObjectName(objectName);
    field->setMaxLength(longestName);
    addField(label, field);
    m_textFields.append(field);
    return field;
}

Job<Done> *LeaseDialog::acquire(const Consent &consent)
{
    const Result<Permit> permit = Guard::permit(m_cluster, Risk::Loss, consent);
    if (!permit)
        return Job<Done>::finished(permit.error(), this);
    const auto holdFields = [this](bool holds) {
        for (QLineEdit *field : std::as_const(m_textFields))
            field->setReadOnly(holds);
    };
    holdFields(true);
    m_launch = launchWith(*permit);
    showProgress(m_launch.place->waiting);
    auto *job = new Job<Done>(this);
    m_launch.place->acquire(job)->then([this, job, holdFields](const Result<LeasePtr> &lease) {
        holdFields(false);
        noteOutcome(lease);
        if (lease)
            m_launch.startWith(*lease);
        job->finish(lease ? Result(Done()) : lease.error());
    });
    return job;
}

} // namespace Podhatch
