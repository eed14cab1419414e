#include "ui/connection/confirmdialog.h"

#include "core/base/text.h"
#include "core/files/containerfilesystem.h"
#include "ui/common/notice.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace Podhatch {

ConfirmDialog::ConfirmDialog(const ClusterPtr &cluster, const QString &question, const QString &consequence,
                             const QString &buttonText, QWidget *parent)
    : QDialog(parent)
    , m_wantedName(printable(cluster->id().name))
    , m_notice(new Notice(Notice::Form::Banner))
    , m_consequence((new TextLabel(consequence))->paragraph())
    , m_fields(new QFormLayout)
{
    setObjectName("confirmDialog");
    setWindowTitle(tr("%1 in %2").arg(buttonText, m_wantedName));
    setAttribute(Qt::WA_DeleteOnClose);
    m_notice->setObjectName("confirmNotice");
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_confirm = buttons->addButton(buttonText, QDialogButtonBox::AcceptRole);
    m_confirm->setObjectName("confirmButton");

    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addStrut(480);
    auto *heading = (new TextLabel(question))->bold(1.1)->paragraph();
    heading->setObjectName("question");
    layout->addWidget(heading);
    layout->addWidget((new TextLabel(tr("Context: %1").arg(m_wantedName), Tone::Muted))->paragraph());
    layout->addWidget(m_consequence);
    m_consequence->setObjectName("consequence");
    m_consequence->setHidden(consequence.isEmpty());
    layout->addLayout(m_fields);
    if (cluster->isProduction()) {
        m_name = new QLineEdit;
        m_name->setObjectName("contextNameField");
        m_name->setAccessibleName(tr("The context's name"));
        layout->addWidget(
            (new TextLabel(tr("This is production. Type \"%1\" to go on.").arg(m_wantedName), Tone::Bad))->paragraph());
        layout->addWidget(m_name);
        connect(m_name, &QLineEdit::textChanged, this, &ConfirmDialog::updateButton);
        m_name->setFocus();
    }
    layout->addWidget(m_notice);
    layout->addWidget(buttons);
    // Enter confirms only once the user has had to type something. A default counts only if set inside the dialog.
    QPushButton *cancel = buttons->button(QDialogButtonBox::Cancel);
    (m_name ? m_confirm : cancel)->setDefault(true);
    if (!m_name)
        cancel->setFocus();

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] {
        m_isBlocked = true;
        updateButton();
        m_work(this)->then([this](const Result<Done> &done) {
            m_isBlocked = false;
            updateButton();
            done ? accept() : showError(done.error());
        });
    });
    updateButton();
    if (const Result<Done> allowed = cluster->allowChange(); !allowed)
        refuse(allowed.error());
}

void ConfirmDialog::setConsequence(const QString &text)
{
    m_consequence->setText(text);
}

void ConfirmDialog::addField(const QString &label, QWidget *field)
{
    m_fields->addRow(label, field);
    if (m_name)
        setTabOrder(field, m_name);
    field->setFocus();
    m_confirm->setDefault(true);
}

void ConfirmDialog::showError(const Error &error)
{
    m_notice->present("failed", Tone::Bad, {}, error.message, error.advice);
}

void ConfirmDialog::refuse(const Error &error)
{
    m_notice->present("lock", Tone::Warning, {}, error.message, error.advice);
    m_isBlocked = true;
    updateButton();
}

void ConfirmDialog::updateButton()
{
    m_confirm->setEnabled(!m_isBlocked && (!m_name || m_name->text().trimmed() == m_wantedName));
}

void guardProduction(const ClusterPtr &cluster, const QString &buttonText, QWidget *parent,
                     const std::function<void()> &proceed)
{
    if (!cluster || !cluster->isProduction()) {
        proceed();
        return;
    }
    auto *dialog = new ConfirmDialog(
        cluster, ConfirmDialog::tr("%1 in %2?").arg(buttonText, printable(cluster->id().name)), {}, buttonText, parent);
    dialog->onConfirmed([](QObject *owner) { return Job<Done>::finished(Done(), owner); });
    QObject::connect(dialog, &QDialog::accepted, parent, proceed, Qt::QueuedConnection);
    dialog->open();
}

void guardProduction(const FileSystemPtr &system, const QString &buttonText, QWidget *parent,
                     const std::function<void()> &proceed)
{
    guardProduction(asContainer(system) ? asContainer(system)->cluster() : nullptr, buttonText, parent, proceed);
}

} // namespace Podhatch
