#include "ui/features/files/ownerdialog.h"

#include "core/files/filepath.h"
#include "ui/commands/confirmdialog.h"
#include "ui/kit/notice.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace Podhatch {

OwnerDialog::OwnerDialog(FileSystemPtr system, const QList<FileEntry> &entries, QWidget *parent)
    : QDialog(parent)
    , m_system(std::move(system))
    , m_user(new QLineEdit)
    , m_group(new QLineEdit)
    , m_inside(new QCheckBox(tr("Also for everything inside")))
    , m_notice(new Notice(Notice::Form::Banner))
{
    setObjectName("ownerDialog");
    setWindowTitle(tr("Owner"));
    setAttribute(Qt::WA_DeleteOnClose);
    QSet<QString> users;
    QSet<QString> groups;
    for (const FileEntry &entry : entries) {
        m_paths.append(entry.name);
        users.insert(entry.owner);
        groups.insert(QString::number(entry.group));
    }
    const auto hint = [](const QSet<QString> &now) {
        return now.size() == 1 ? tr("Unchanged (%1)").arg(*now.begin()) : tr("Unchanged");
    };
    m_user->setObjectName("userField");
    m_user->setPlaceholderText(hint(users));
    m_group->setObjectName("groupField");
    m_group->setPlaceholderText(hint(groups));
    m_inside->setObjectName("insideBox");
    m_notice->setObjectName("ownerNotice");
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_confirm = buttons->addButton(tr("Change the owner"), QDialogButtonBox::AcceptRole);
    m_confirm->setObjectName("changeOwnerButton");

    auto *fields = new QFormLayout;
    auto *layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addStrut(100 * Metric::step);
    layout->addWidget(
        (new TextLabel(tr("Owner of %1").arg(FilePath::displayNames(m_paths))))->bold(1.2)->paragraph()->atMost(3));
    layout->addWidget((new TextLabel(tr("Give a number, or a name that %1 knows.")
                                         .arg(m_system->isLocal() ? tr("this computer") : m_system->title()),
                                     Tone::Muted))
                          ->paragraph());
    layout->addLayout(fields);
    fields->addRow(tr("User"), m_user);
    fields->addRow(tr("Group"), m_group);
    fields->addRow(QString(), m_inside);
    fields->setRowVisible(m_inside,
                          std::ranges::find(entries, FileEntry::Type::Folder, &FileEntry::type) != entries.end());
    layout->addWidget(m_notice);
    layout->addWidget(buttons);

    for (const QLineEdit *field : {m_user, m_group})
        connect(field, &QLineEdit::textChanged, this, &OwnerDialog::updateButton);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] {
        askPermit(m_system->cluster(), Risk::Loss, tr("Change the owner"), this,
                  [this](const Result<Permit> &permit) { start(permit); });
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::rejected, this, [this] {
        if (m_work)
            emit worked();
    });
    m_user->setFocus();
    updateButton();
}

void OwnerDialog::updateButton()
{
    m_confirm->setEnabled(!m_work && !QString(m_user->text() + m_group->text()).trimmed().isEmpty());
}

void OwnerDialog::start(const Result<Permit> &permit)
{
    const OwnerChange change{m_paths, m_user->text(), m_group->text(), m_inside->isChecked()};
    Job<Gaps> *job = permit ? changeOwner(*permit, m_system, change, this) : Job<Gaps>::finished(permit.error(), this);
    m_work = job->then([this](const Result<Gaps> &gaps) {
        m_work.clear();
        updateButton();
        emit worked();
        if (!gaps)
            m_notice->present("failed", Tone::Bad, {}, gaps.error().message, gaps.error().advice);
        else if (gaps->count > 0)
            m_notice->present("failed", Tone::Bad, tr("Not everything was changed"), gaps->text(3));
        else
            accept();
    });
    m_notice->present("waiting", Tone::Accent, {}, tr("Changing…"));
    if (m_confirm->hasFocus()) // Qt would pass it on to Cancel.
        m_user->setFocus();
    updateButton();
}

} // namespace Podhatch
