#pragma once

#include <QComboBox>

namespace Podhatch {

// A combo box that says what it chooses, inside its frame: "Proxy  Office". The caption goes first when room is short.
class CaptionedChooser : public QComboBox
{
public:
    CaptionedChooser(QString caption, QWidget *parent);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void resizeEvent(QResizeEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

    void fit(); // For when the choice has changed.

private:
    QSize sizeAround(int contentWidth) const;
    int captionWidth() const;
    int valueWidth() const;
    bool showsCaption() const;

    QString m_caption;
    int m_valueWidth = 0;
};

} // namespace Podhatch
