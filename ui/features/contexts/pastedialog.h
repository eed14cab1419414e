#pragma once

#include <QDialog>

class QPlainTextEdit;

namespace Podhatch {

class TextLabel;

// Takes the text of a kubeconfig, and stores it as a file.
class PasteDialog : public QDialog
{
    Q_OBJECT

public:
    PasteDialog(QString settingsFolder, QWidget *parent);

    void accept() override;
    void reject() override;

signals:
    void stored(const QString &path);

private:
    void updateButton();

    QString m_settingsFolder;
    QPlainTextEdit *m_text;
    TextLabel *m_problem;
    QPushButton *m_add = nullptr;
    bool m_isStoring = false;
};

} // namespace Podhatch
