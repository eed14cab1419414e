#pragma once

#include "core/files/fileentry.h"

#include <QDialog>

#include <array>

class QCheckBox;
class QLineEdit;

namespace Podhatch {

// Edits the modes of some files. A bit in which they differ stays as it is unless the user sets it.
class PermissionsDialog : public QDialog
{
    Q_OBJECT

public:
    PermissionsDialog(QList<FileEntry> entries, QWidget *parent);

    QList<FileEntry> entries() const; // With their new modes.

private:
    quint32 bitsThatAre(Qt::CheckState state) const;
    void showOctal();

    QList<FileEntry> m_entries;
    std::array<QCheckBox *, 12> m_bits{};
    QLineEdit *m_octal;
};

} // namespace Podhatch
