#include "ui/features/files/permissionsdialog.h"

#include "core/files/filepath.h"
#include "ui/kit/widgets.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QRegularExpressionValidator>

using namespace Qt::StringLiterals;

namespace Podhatch {

PermissionsDialog::PermissionsDialog(QList<FileEntry> entries, QWidget *parent)
    : QDialog(parent)
    , m_entries(std::move(entries))
    , m_octal(new QLineEdit)
{
    setObjectName("permissionsDialog");
    setWindowTitle(tr("Permissions"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto *grid = new QGridLayout;
    grid->setHorizontalSpacing(5 * Metric::step);
    grid->setVerticalSpacing(2 * Metric::step);
    const QStringList classes{tr("Owner"), tr("Group"), tr("Others")};
    const QStringList rights{tr("Read"), tr("Write"), tr("Execute")};
    const QStringList specials{tr("Setuid"), tr("Setgid"), tr("Sticky")};
    for (int row = 0; row < 3; ++row) {
        grid->addWidget(new TextLabel(classes[row], Tone::Muted), row, 0);
        for (int column = 0; column < 4; ++column) {
            const int bit = column == 3 ? 11 - row : 8 - 3 * row - column;
            const auto having = std::ranges::count_if(
                m_entries, [bit](const FileEntry &entry) { return (entry.mode & (1U << bit)) != 0; });
            auto *box = m_bits.at(size_t(bit)) = new QCheckBox(column == 3 ? specials[row] : rights[column]);
            box->setAccessibleName(u"%1: %2"_s.arg(classes[row], box->text()));
            if (having > 0)
                box->setCheckState(having == m_entries.size() ? Qt::Checked : Qt::PartiallyChecked);
            connect(box, &QCheckBox::clicked, this, &PermissionsDialog::showOctal);
            grid->addWidget(box, row, column + 1);
        }
    }
    m_octal->setObjectName("octalField");
    m_octal->setAccessibleName(tr("Octal"));
    m_octal->setPlaceholderText(tr("mixed"));
    m_octal->setValidator(new QRegularExpressionValidator(QRegularExpression(u"[0-7]{0,4}"_s), this));
    m_octal->setMaximumWidth(80);
    grid->addWidget(new TextLabel(tr("Octal"), Tone::Muted), 3, 0);
    grid->addWidget(m_octal, 3, 1, 1, 2);
    connect(m_octal, &QLineEdit::textEdited, this, [this](const QString &text) {
        for (size_t bit = 0; bit < m_bits.size() && text.size() >= 3; ++bit)
            m_bits.at(bit)->setCheckState(text.toUInt(nullptr, 8) & (1U << bit) ? Qt::Checked : Qt::Unchecked);
    });
    showOctal();

    QByteArrayList paths;
    for (const FileEntry &entry : std::as_const(m_entries))
        paths.append(entry.name);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(4 * Metric::step);
    layout->addWidget((new TextLabel(FilePath::displayNames(paths)))->bold(1.2)->elided());
    layout->addLayout(grid);
    layout->addWidget(buttons);
    m_octal->setFocus();
    m_octal->selectAll();
}

quint32 PermissionsDialog::bitsThatAre(Qt::CheckState state) const
{
    quint32 bits = 0;
    for (size_t bit = 0; bit < m_bits.size(); ++bit)
        bits |= m_bits.at(bit)->checkState() == state ? 1U << bit : 0;
    return bits;
}

void PermissionsDialog::showOctal()
{
    m_octal->setText(bitsThatAre(Qt::PartiallyChecked) ? QString()
                                                       : u"%1"_s.arg(bitsThatAre(Qt::Checked), 4, 8, QChar(u'0')));
}

QList<FileEntry> PermissionsDialog::entries() const
{
    QList<FileEntry> changed = m_entries;
    for (FileEntry &entry : changed)
        entry.mode = (entry.mode & bitsThatAre(Qt::PartiallyChecked)) | bitsThatAre(Qt::Checked);
    return changed;
}

} // namespace Podhatch
