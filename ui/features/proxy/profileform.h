#pragma once

#include "core/route/proxyprofile.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace Podhatch {

class TextLabel;

// The fields of one proxy profile.
class ProfileForm : public QWidget
{
    Q_OBJECT

public:
    explicit ProfileForm(QWidget *parent = nullptr);

    // A password that is unset stays so until the user types one.
    void setProfile(const ProxyProfile &profile, bool isStored);
    ProxyProfile profile() const;
    void focusName();
    void splitAddress(); // Spreads a URL in the host field over the fields that it fills.

signals:
    void edited();

private:
    QLineEdit *addField(const QString &label, const char *objectName, const QString &placeholder);
    QLineEdit *addFileField(const QString &label, const char *objectName, const QString &placeholder);
    void showFieldsThatApply();

    ProxyProfile m_base;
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
};

} // namespace Podhatch
