#pragma once

#include "core/route/proxyprofile.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace Podhatch {

class ChainView;
class Notice;
class TextLabel;

// The fields of one proxy profile.
class ProfileForm : public QWidget
{
    Q_OBJECT

public:
    explicit ProfileForm(QWidget *parent = nullptr);

    // A password that is unset stays so until the user types one. It may go through any of the others.
    void setProfile(const ProxyProfile &profile, bool isStored, const QList<ProxyProfile> &all);
    ProxyProfile profile() const;
    void focusName();
    void splitAddress(); // Spreads a URL in the host field over the fields that it fills.

signals:
    void edited();

private:
    QLineEdit *addField(const QString &label, const char *objectName, const QString &placeholder);
    QLineEdit *addFileField(const QString &label, const char *objectName, const QString &placeholder,
                            const QString &files);
    void addProgramFields();
    void fillVia();
    void followType();
    void showFieldsThatApply();
    void showApproval(const ProxyProfile &profile);

    ProxyProfile m_base;
    QList<ProxyProfile> m_all;
    bool m_isStored = false;
    bool m_loading = false;
    bool m_passwordKnown = false;
    QFormLayout *m_layout;
    QLineEdit *m_name;
    QComboBox *m_type;
    QWidget *m_addressRow;
    QLineEdit *m_host;
    QSpinBox *m_port;
    QLineEdit *m_user;
    QLineEdit *m_password;
    QComboBox *m_auth;
    QLineEdit *m_bypass;
    TextLabel *m_bypassWarning;
    QLineEdit *m_proxyCa;
    QLineEdit *m_inspectionCa;
    QCheckBox *m_share;
    QLineEdit *m_command = nullptr;
    TextLabel *m_commandHint = nullptr;
    QLineEdit *m_sshConfig = nullptr;
    QComboBox *m_via = nullptr;
    ChainView *m_chain;
    Notice *m_approval;
};

} // namespace Podhatch
