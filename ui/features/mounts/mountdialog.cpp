#include "ui/features/mounts/mountdialog.h"

#include "core/files/filepath.h"
#include "core/platform/fuse/mountpoint.h"
#include "ui/commands/confirmdialog.h"
#include "ui/kit/notice.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

MountDialog::MountDialog(FileSystemPtr system, QByteArray path, QString journalFolder, QWidget *parent)
    : QDialog(parent)
    , m_system(std::move(system))
    , m_path(std::move(path))
    , m_journalFolder(std::move(journalFolder))
    , m_folder(new QLineEdit(usualFolder()))
    , m_readOnly(new QCheckBox(tr("&Read-only")))
    , m_notice(new Notice(Notice::Form::Banner))
{
    setObjectName("mountDialog");
    setWindowTitle(tr("Mount as a folder"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_folder->setObjectName("mountFolderField");
    m_readOnly->setObjectName("mountReadOnlyBox");
    m_notice->setObjectName("mountNotice");
    auto *label = new QLabel(tr("&Folder"));
    label->setBuddy(m_folder);
    auto *choose = new QPushButton(tr("Choose…"));
    choose->setObjectName("mountChooseButton");
    choose->setAutoDefault(false);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_start = buttons->addButton(tr("Mount"), QDialogButtonBox::AcceptRole);
    m_start->setObjectName("mountStartButton");

    auto *place = new QHBoxLayout;
    place->addWidget(label);
    place->addWidget(m_folder, 1);
    place->addWidget(choose);
    auto *layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addStrut(120 * Metric::step);
    layout->addWidget(
        (new TextLabel(tr("Mount %1").arg(FilePath::display(m_path))))->bold(1.2)->paragraph()->atMost(3));
    layout->addWidget((new TextLabel(m_system->longTitle(), Tone::Muted))->paragraph());
    layout->addWidget(
        (new TextLabel(tr("Your programs can use its files in a folder on this computer, until you unmount "
                          "it or quit Podhatch.")))
            ->paragraph());
    layout->addLayout(place);
    layout->addWidget(m_readOnly);
    layout->addWidget(m_notice);
    layout->addWidget(buttons);
    m_start->setDefault(true);

    const ClusterPtr cluster = m_system->cluster();
    const Result<Done> marked = cluster ? cluster->allowChange() : Done();
    const Result<Done> writable = marked ? m_system->allowChange() : marked;
    m_readOnly->setChecked(!writable || Guard::wantsConsent(cluster, Risk::Loss));
    m_readOnly->setEnabled(bool(writable));
    if (!writable)
        m_notice->present("lock", Tone::Accent, {}, writable.error().message);
    if (const Result<Done> available = Fuse::checkAvailable(); !available) {
        m_isPossible = false;
        showError(available.error());
    }

    connect(m_folder, &QLineEdit::textChanged, this, &MountDialog::updateButton);
    connect(choose, &QPushButton::clicked, this, &MountDialog::browse);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, &MountDialog::confirm);
    m_folder->setFocus();
}

QString MountDialog::usualFolder() const
{
    static const QRegularExpression awkward(uR"([^\w]+)"_s, QRegularExpression::UseUnicodePropertiesOption);
    const QString words = m_system->title() + u' ' + QString::fromUtf8(FilePath::name(m_path));
    return "~/Podhatch/"_L1 + words.split(awkward, Qt::SkipEmptyParts).join(u'-').left(60);
}

QString MountDialog::chosenFolder() const
{
    const QString text = m_folder->text().trimmed();
    return QDir::cleanPath(QDir::home().filePath(text.startsWith("~/"_L1) ? text.sliced(2) : text));
}

void MountDialog::browse()
{
    auto *dialog = new QFileDialog(this, tr("Mount in an empty folder"), QDir::homePath());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    connect(dialog, &QFileDialog::fileSelected, m_folder, &QLineEdit::setText);
    dialog->open();
}

void MountDialog::confirm()
{
    if (m_readOnly->isChecked()) {
        start({});
        return;
    }
    askPermit(m_system->cluster(), Risk::Loss, tr("Mount for writing"), this, [this](const Result<Permit> &permit) {
        if (permit)
            start(*permit);
        else
            showError(permit.error());
    });
}

void MountDialog::start(const std::optional<Permit> &permit)
{
    m_isStarting = true;
    m_notice->present("waiting", Tone::Accent, {}, tr("Mounting…"));
    m_folder->setFocus();
    updateButton();
    auto *mount = new Mount({m_system, m_path, chosenFolder(), permit, m_journalFolder}, this);
    connect(mount, &Mount::mounted, this, [this, mount] {
        mount->disconnect(this);
        emit mounted(mount);
        accept();
    });
    connect(mount, &Mount::ended, this, [this, mount](const std::optional<Error> &failure) {
        mount->deleteLater();
        showError(failure.value_or(Worker::cancelledError()));
    });
}

void MountDialog::showError(const Error &error)
{
    m_isStarting = false;
    m_notice->present("failed", Tone::Bad, {}, error.message, error.advice);
    updateButton();
}

void MountDialog::updateButton()
{
    m_start->setEnabled(m_isPossible && !m_isStarting && !m_folder->text().trimmed().isEmpty());
}

} // namespace Podhatch
