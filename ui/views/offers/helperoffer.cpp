#include "ui/views/offers/helperoffer.h"

#include "core/workspace/helperchoices.h"
#include "ui/commands/confirmdialog.h"
#include "ui/commands/desk.h"
#include "ui/kit/painting.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpressionValidator>

using namespace Qt::StringLiterals;

namespace Podhatch {

HelperOffer::HelperOffer(Desk &desk, QWidget *parent)
    : Notice(Form::Banner, parent)
    , m_desk(desk)
{
    setObjectName("helperOffer");
}

HelperLeave HelperOffer::usualLeave() const
{
    const HelperChoices usual = HelperChoices::of(m_desk.workspace(), m_system->cluster()->id());
    return {.image = usual.image, .namespaceName = usual.nodeNamespace};
}

void HelperOffer::offer(const FileSystemPtr &system, const std::optional<Error> &reason)
{
    m_system = system;
    const LeasedFileSystem &place = *asLeased(system);
    const std::optional<HelperLeave> earlier = place.keeper().state().leave;
    const HelperLeave leave = earlier.value_or(usualLeave());
    m_isPreferred = !reason || leave.isPreferred;
    const QString what =
        place.isNode()
            ? tr("Podhatch deletes the pod when you close these files. If Podhatch is cut off, it ends by itself.")
            : tr("A helper pod can mount it until you close these files, and ends by itself if Podhatch is cut off. "
                 "Meanwhile the claim may be closed to pods on other nodes.");
    if (!reason)
        present("info", Tone::Accent, {}, tr("Reach the claim through a new helper pod?"), what);
    else if (earlier)
        present("failed", Tone::Bad, {}, reason->message, reason->advice);
    else
        present("info", Tone::Accent, {}, reason->message, what);

    auto *fields = new QWidget;
    auto *form = new QFormLayout(fields);
    form->setContentsMargins(0, Metric::step, 0, 0);
    if (place.isNode()) {
        m_detail = addField(*form, tr("Namespace"), "helperNamespaceField", leave.namespaceName);
    } else {
        m_detail =
            addField(*form, tr("User"), "helperUserField", leave.user ? QString::number(*leave.user) : QString());
        m_detail->setPlaceholderText(tr("Whoever owns the files"));
        m_detail->setValidator(
            new QRegularExpressionValidator(QRegularExpression(u"[0-9]{0,9}|1[0-9]{9}"_s), m_detail));
    }
    m_image = addField(*form, tr("Image"), "helperImageField", leave.image);
    auto *button = new QPushButton(tr("Start a helper pod"));
    button->setObjectName("startHelperButton");
    makePrimary(*button);
    auto *buttons = new QHBoxLayout;
    buttons->addWidget(button);
    if (!reason) {
        auto *cancel = new QPushButton(tr("Cancel"));
        cancel->setObjectName("dismissButton");
        connect(cancel, &QPushButton::clicked, this, &QWidget::hide);
        buttons->addWidget(cancel);
    }
    buttons->addStretch();
    form->addRow(QString(), buttons);
    setExtra(fields);

    const auto check = [button, image = m_image, needed = place.isNode() ? m_detail : m_image] {
        button->setEnabled(!image->text().trimmed().isEmpty() && !needed->text().trimmed().isEmpty());
    };
    for (const QLineEdit *field : {m_detail, m_image}) {
        connect(field, &QLineEdit::textChanged, button, check);
        connect(field, &QLineEdit::returnPressed, button, &QPushButton::click);
    }
    check();
    connect(button, &QPushButton::clicked, this, &HelperOffer::start);
    setFocusProxy(m_detail);
}

QLineEdit *HelperOffer::addField(QFormLayout &form, const QString &label, const char *objectName, const QString &text)
{
    constexpr int longestName = 1000;
    auto *field = new QLineEdit(text);
    field->setObjectName(objectName);
    field->setAccessibleName(label);
    field->setMaxLength(longestName);
    field->setMaximumWidth(80 * Metric::step);
    form.addRow(new TextLabel(label, Tone::Muted), field);
    return field;
}

void HelperOffer::start()
{
    HelperLeave leave{.image = m_image->text().trimmed()};
    if (const QString detail = m_detail->text().trimmed(); asLeased(m_system)->isNode())
        leave.namespaceName = detail;
    else if (!detail.isEmpty())
        leave.user = detail.toLongLong();
    leave.isPreferred = m_isPreferred || leave.user;
    askPermit(m_system->cluster(), Risk::Loss, tr("Start a helper pod"), this,
              [this, system = m_system, leave](const Result<Permit> &permit) {
                  HelperLeave given = leave;
                  given.consent = Consent::of(permit);
                  if (system == m_system)
                      grant(given);
              });
}

// Without a permit, the search that follows gives the guard's reason.
void HelperOffer::grant(const HelperLeave &leave)
{
    // A copy from before a restart has a name of its own for the place, and nobody else to ask.
    for (const Transfer *transfer : m_desk.files().queue().transfers()) {
        for (const FileSystemPtr &end : {transfer->request().from, transfer->request().to}) {
            if (end == m_system || !end->isSameAs(*m_system))
                continue;
            if (const LeaseKeeper::State state = asLeased(end)->keeper().state(); !state.leave && !state.hasLease)
                asLeased(end)->keeper().allowHelper(leave);
        }
    }
    asLeased(m_system)->keeper().allowHelper(leave);
}

} // namespace Podhatch
